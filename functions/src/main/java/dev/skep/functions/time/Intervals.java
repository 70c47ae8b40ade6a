package dev.skep.functions.time;

import dev.skep.core.text.ValueParser;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.math.RoundingMode;
import java.time.ZoneOffset;

/// The intervals that `INTERVAL amount unit` stands for. An amount that is no number, or too large, gives NULL.
public final class Intervals {
    private static final DecimalType NANOS = new DecimalType(21, 9);

    private Intervals() {}

    /// Reads amounts.
    public static final class Amounts {
        private final ValueParser parser = new ValueParser(ZoneOffset.UTC);
    }

    @Scalar(name = "$months", returns = "interval_year_month", doc = "`amount` times `months` months.")
    public static void months(Bytes amount, int months, @State Amounts amounts, LongBuilder out) {
        if (amounts.parser.parse(PrimitiveType.INT, amount.data(), amount.start(), amount.end())) {
            long total = amounts.parser.low() * months;
            if (total == (int) total) {
                out.appendLong(total);
            }
        }
    }

    @Scalar(name = "$seconds", returns = "interval_day_time", doc = "`amount` times `seconds` seconds.")
    public static void seconds(
            Bytes amount, int seconds, @State Amounts amounts, @State Int128 nanos, WideBuilder out) {
        if (amounts.parser.parse(NANOS, amount.data(), amount.start(), amount.end())) {
            nanos.set(amounts.parser.high(), amounts.parser.low()).multiply(0, seconds);
            long lowNanos = nanos.low();
            nanos.round(NANOS.scale(), RoundingMode.FLOOR);
            if (Calendar.holdsSecond(nanos.low())) {
                out.appendWide(nanos.low(), lowNanos - nanos.low() * Calendar.NANOS_PER_SECOND);
            }
        }
    }
}
