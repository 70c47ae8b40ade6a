package dev.skep.functions.cast;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.Coercions;
import dev.skep.functions.NullMask;
import dev.skep.functions.decimal.DecimalResults;
import dev.skep.functions.decimal.Int128;
import java.math.RoundingMode;

/// Casts between TIMESTAMP and numbers, which count seconds since 1970.
///
/// @param countsMillis whether the source counts milliseconds instead
record EpochSeconds(Type from, Type to, boolean countsMillis) implements Conversion {
    private static final int MILLIS_SCALE = 3;
    private static final DecimalType BEYOND_NANOS = new DecimalType(32, 13);
    private static final DecimalType NANOS = new DecimalType(28, 9);

    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        return from == PrimitiveType.TIMESTAMP ? toNumber((WideVector) values, scratch) : toTimestamp(values, scratch);
    }

    private FlatVector toNumber(WideVector times, Scratch scratch) {
        int size = times.size();
        if (Types.isInteger(to)) {
            return new BetweenNumbers(PrimitiveType.BIGINT, to, false)
                    .apply(new LongVector(size, times.high(), times.nulls()), scratch);
        }
        DecimalResults exact = new DecimalResults(NANOS, size, times.nulls(), scratch);
        Int128 value = new Int128();
        for (int i = 0; i < size; i++) {
            exact.put(i, value, value.set(times.high()[i]).shift(NANOS.scale()) && value.add(0, times.low()[i]));
        }
        return new BetweenNumbers(NANOS, to, false).apply(exact.build(), scratch);
    }

    private FlatVector toTimestamp(FlatVector numbers, Scratch scratch) {
        int size = numbers.size();
        boolean real = Types.isFloatingPoint(from);
        int scale = real
                ? BEYOND_NANOS.scale()
                : countsMillis ? MILLIS_SCALE : Coercions.asDecimal(from).scale();
        FlatVector exact =
                real ? new BetweenNumbers(PrimitiveType.DOUBLE, BEYOND_NANOS, false).apply(numbers, scratch) : numbers;
        NullMask nulls = new NullMask(exact.nulls(), size, scratch);
        long[] seconds = scratch.longs(size);
        long[] nanos = scratch.longs(size);
        Int128 value = new Int128();
        for (int i = 0; i < size; i++) {
            value.set(exact, i).truncate(Math.max(0, scale - NANOS.scale()));
            boolean fits = value.shift(Math.max(0, NANOS.scale() - scale));
            long lowNanos = value.low();
            value.round(NANOS.scale(), RoundingMode.FLOOR);
            seconds[i] = value.low();
            nanos[i] = lowNanos - seconds[i] * Calendar.NANOS_PER_SECOND;
            if (!fits || !value.isLong() || !Calendar.holdsSecond(seconds[i])) {
                seconds[i] = 0;
                nanos[i] = 0;
                nulls.add(i);
            }
        }
        return new WideVector(size, seconds, nanos, nulls.array());
    }
}
