package dev.skep.formats.evolution;

import dev.skep.core.value.HybridCalendar;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/// Turns a file's count of seconds in UTC into the instant, or the wall-clock time, that its writer meant.
public final class Clock {
    /// 1 January 1900, before which `java.util.TimeZone` knows no history. A day is added for the zones' offsets.
    private static final long START_OF_LEGACY_HISTORY = -2_208_988_800L + 86_400;

    private final ZoneId shownIn;
    private final ZoneId writersZone;
    private final ZoneRules rules;
    private final boolean hybrid;
    private final @Nullable TimeZone legacyZone;

    /// @param legacyZones whether the writer took its offsets from `java.util.TimeZone`
    public Clock(ZoneId shownIn, ZoneId writersZone, boolean hybridCalendar, boolean legacyZones) {
        this.shownIn = shownIn;
        this.writersZone = writersZone;
        this.rules = shownIn.getRules();
        this.hybrid = hybridCalendar;
        this.legacyZone = legacyZones ? TimeZone.getTimeZone(writersZone) : null;
    }

    public long instant(long stored) {
        if (legacyZone == null || stored >= START_OF_LEGACY_HISTORY) {
            return hybrid ? HybridCalendar.toProlepticSeconds(stored) : stored;
        }
        long wall = stored + legacyZone.getOffset(stored * 1000) / 1000;
        return LocalDateTime.ofEpochSecond(hybrid ? HybridCalendar.toProlepticSeconds(wall) : wall, 0, ZoneOffset.UTC)
                .atZone(writersZone)
                .toEpochSecond();
    }

    public long wallTime(long stored) {
        long instant = instant(stored);
        return shownIn == ZoneOffset.UTC
                ? instant
                : instant + rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds();
    }
}
