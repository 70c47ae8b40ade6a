package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.BoundFunction;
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
import java.util.TimeZone;

/// Converts between the wall-clock times of one zone and instants, both as seconds since 1970.
public final class Zone {
    private final ZoneId id;
    private final ZoneRules rules;
    private final boolean fixed;
    private final int fixedOffset;

    public Zone(ZoneId id) {
        this.id = id;
        rules = id.getRules();
        fixed = rules.isFixedOffset();
        fixedOffset = rules.getOffset(Instant.EPOCH).getTotalSeconds();
    }

    /// The session's zone, as a [State].
    public Zone(BoundFunction function, Environment environment) {
        this(environment.zone());
    }

    /// A zone by any name that Java knows. As in Hive, an unknown one is UTC.
    public Zone(String name) {
        // TimeZone prints a warning for the three-letter names.
        this(
                ZoneId.SHORT_IDS.containsKey(name)
                        ? ZoneId.of(name, ZoneId.SHORT_IDS)
                        : TimeZone.getTimeZone(name).toZoneId());
    }

    ZoneId id() {
        return id;
    }

    public long toWallClock(long instant) {
        return instant
                + (fixed
                        ? fixedOffset
                        : rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds());
    }

    /// A time that the clocks skip counts as if they had not yet moved; one that they repeat, as its first occurrence.
    public long toInstant(long wallClock) {
        return wallClock
                - (fixed
                        ? fixedOffset
                        : rules.getOffset(LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC))
                                .getTotalSeconds());
    }

    @Scalar(
            name = "from_utc_timestamp",
            returns = "timestamp",
            doc = "What the clocks in `zone` show when it is `time` in UTC.")
    @Example(sql = "from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Oslo')", result = "2024-07-01 14:00:00")
    public static void fromUtc(@Lenient Moment time, @Parsed Zone zone, WideBuilder out) {
        out.appendWide(zone.toWallClock(time.seconds()), time.nanos());
    }

    @Scalar(
            name = "to_utc_timestamp",
            returns = "timestamp",
            doc = "The time in UTC when the clocks in `zone` show `time`.")
    @Example(sql = "to_utc_timestamp('2024-07-01 14:00:00', 'Europe/Oslo')", result = "2024-07-01 12:00:00")
    public static void toUtc(@Lenient Moment time, @Parsed Zone zone, WideBuilder out) {
        out.appendWide(zone.toInstant(time.seconds()), time.nanos());
    }
}
