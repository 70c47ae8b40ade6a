package dev.skep.functions.time;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;

/// `trunc(date, unit)`: the first day of a month, quarter or year, as text. An unknown unit gives NULL.
public final class PeriodStart implements Kernel {
    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Operand dates = Operand.of(arguments[0], scratch);
        Operand units = Operand.of(arguments[1], scratch);
        NullMask nulls = NullMask.ofEither(dates, units, size, scratch);
        BytesBuilder out = BytesBuilder.inScratch(size, "yyyy-mm-dd".length() * size, scratch);

        int months = 0;
        for (int i = 0; i < size; i++) {
            if (i == 0 || !units.isConstant()) {
                months = monthsIn(((BytesVector) units.vector()).string(i));
            }
            if (months == 0 || nulls.has(i)) {
                out.appendNull();
            } else {
                ValueFormatter.writeDate(Calendar.startOfMonths(dates.low(i), months), out);
                out.endValue();
            }
        }
        return out.build();
    }

    private static int monthsIn(String unit) {
        return switch (unit) {
            case "MONTH", "MON", "MM" -> 1;
            case "QUARTER", "Q" -> 3;
            case "YEAR", "YYYY", "YY" -> 12;
            default -> 0;
        };
    }
}
