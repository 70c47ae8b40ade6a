package dev.skep.formats.parquet;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;

/// Hive's timestamps: eight bytes of nanoseconds in the day, then four of the Julian day.
public final class Int96 {
    public static final int BYTES = 12;

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;

    private Int96() {}

    public static BytesVector join(WideVector times) {
        BytesBuilder stored = BytesBuilder.inScratch(times.size(), BYTES * times.size() + Integer.BYTES, Scratch.HEAP);
        for (int i = 0; i < times.size(); i++) {
            long seconds = times.high()[i];
            byte[] target = stored.room(2 * Long.BYTES);
            int at = stored.position();
            Words.writeLong(target, at, Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + times.low()[i]);
            Words.writeLong(target, at + Long.BYTES, Math.floorDiv(seconds, SECONDS_PER_DAY) + JULIAN_DAY_OF_1970);
            stored.moveTo(at + BYTES);
            stored.endValue();
        }
        return stored.build();
    }

    static WideVector split(BytesVector stored) {
        long[] seconds = new long[stored.size()];
        long[] nanos = new long[stored.size()];
        for (int i = 0; i < seconds.length; i++) {
            long ofDay = Words.readLong(stored.data(), stored.starts()[i]);
            long day = Words.readInt(stored.data(), stored.starts()[i] + Long.BYTES) - JULIAN_DAY_OF_1970;
            seconds[i] = day * SECONDS_PER_DAY + Math.floorDiv(ofDay, NANOS_PER_SECOND);
            nanos[i] = Math.floorMod(ofDay, NANOS_PER_SECOND);
        }
        return new WideVector(seconds.length, seconds, nanos, null);
    }
}
