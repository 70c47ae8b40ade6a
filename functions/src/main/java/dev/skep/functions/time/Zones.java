package dev.skep.functions.time;

import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;

/// Between wall-clock times and instants, both as seconds since 1970.
public final class Zones {
    private Zones() {}

    public static long toWallClock(long instant, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        return instant
                + rules.getOffset(rules.isFixedOffset() ? Instant.EPOCH : Instant.ofEpochSecond(instant))
                        .getTotalSeconds();
    }

    /// A time that the clocks skip counts as if they had not yet moved; one that they repeat, as its first occurrence.
    public static long toInstant(long wallClock, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        ZoneOffset offset = rules.isFixedOffset()
                ? rules.getOffset(Instant.EPOCH)
                : rules.getOffset(LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC));
        return wallClock - offset.getTotalSeconds();
    }

    @Scalar(
            name = "from_utc_timestamp",
            returns = "timestamp",
            doc = "What the clocks in `zone` show when it is `time` in UTC.")
    @Example(sql = "from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Oslo')", result = "2024-07-01 14:00:00")
    public static void fromUtc(@Lenient Moment time, @Parsed Named zone, WideBuilder out) {
        out.appendWide(toWallClock(time.seconds(), zone.id), time.nanos());
    }

    @Scalar(
            name = "to_utc_timestamp",
            returns = "timestamp",
            doc = "The time in UTC when the clocks in `zone` show `time`.")
    @Example(sql = "to_utc_timestamp('2024-07-01 14:00:00', 'Europe/Oslo')", result = "2024-07-01 12:00:00")
    public static void toUtc(@Lenient Moment time, @Parsed Named zone, WideBuilder out) {
        out.appendWide(toInstant(time.seconds(), zone.id), time.nanos());
    }

    /// A zone by any name that Java knows. As in Hive, an unknown one is UTC.
    public static final class Named {
        private final ZoneId id;

        public Named(String name) {
            // TimeZone prints a warning for the three-letter names.
            id = ZoneId.SHORT_IDS.containsKey(name)
                    ? ZoneId.of(name, ZoneId.SHORT_IDS)
                    : java.util.TimeZone.getTimeZone(name).toZoneId();
        }
    }
}
