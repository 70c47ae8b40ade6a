package dev.skep.formats.skipping;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Makes the vectors of two rows, least and greatest, that statistics give. Each is null if it cannot be trusted.
public final class Bounds {
    /// The widest gap between two time zones.
    private static final long ZONE_MARGIN_SECONDS = 26 * 3600;

    /// Earlier times also depend on the writer's calendar.
    private static final long SECONDS_AT_1900 = -2_208_988_800L;

    private Bounds() {}

    public static @Nullable FlatVector of(@Nullable LongRange range) {
        return range == null || range.isEmpty() ? null : new LongVector(2, new long[] {range.min(), range.max()}, null);
    }

    public static @Nullable FlatVector ofReals(double min, double max) {
        return min <= max ? new DoubleVector(2, new double[] {min, max}, null) : null;
    }

    public static @Nullable FlatVector ofBytes(byte[] min, byte[] max) {
        BytesBuilder bounds = new BytesBuilder();
        bounds.appendBytes(min, 0, min.length);
        bounds.appendBytes(max, 0, max.length);
        return Arrays.compareUnsigned(min, max) <= 0 ? bounds.build() : null;
    }

    /// Bounds that hold in whichever zone the times are read.
    public static @Nullable FlatVector ofTimes(long minSeconds, long maxSeconds) {
        long[] seconds = {minSeconds - ZONE_MARGIN_SECONDS, maxSeconds + ZONE_MARGIN_SECONDS + 1};
        return minSeconds >= SECONDS_AT_1900 && minSeconds <= maxSeconds
                ? new WideVector(2, seconds, new long[2], null)
                : null;
    }
}
