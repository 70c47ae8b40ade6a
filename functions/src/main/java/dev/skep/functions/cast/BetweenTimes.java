package dev.skep.functions.cast;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.time.Zone;
import java.util.Arrays;

/// Casts among DATE and the two timestamp types, by way of the wall clock in the session's zone.
record BetweenTimes(Type from, Type to, Zone zone) implements Conversion {
    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        int size = values.size();
        long[] out = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            out[i] = values.isNull(i) ? 0 : fromWallClock(wallClock(values, i));
        }
        if (to == PrimitiveType.DATE) {
            return new LongVector(size, out, values.nulls());
        }
        if (values instanceof WideVector times) {
            return new WideVector(size, out, times.low(), values.nulls());
        }
        long[] nanos = scratch.longs(size);
        Arrays.fill(nanos, 0, size, 0);
        return new WideVector(size, out, nanos, values.nulls());
    }

    private long wallClock(FlatVector values, int row) {
        if (values instanceof LongVector days) {
            return days.values()[row] * Calendar.SECONDS_PER_DAY;
        }
        long seconds = Ordering.high(values, row);
        return from == PrimitiveType.TIMESTAMP ? seconds : zone.toWallClock(seconds);
    }

    private long fromWallClock(long seconds) {
        if (to == PrimitiveType.DATE) {
            return Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY);
        }
        return to == PrimitiveType.TIMESTAMP ? seconds : zone.toInstant(seconds);
    }
}
