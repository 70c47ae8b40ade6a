package dev.skep.core.value;

import java.time.LocalDate;

/// Older writers count days in a calendar that is Julian before 15 October 1582; Skep's is Gregorian throughout.
/// These methods keep a date's year, month and day, and change its count from 1970.
public final class HybridCalendar {
    /// 15 October 1582, from which on the calendars agree.
    public static final long SWITCH_DAY = -141_427;

    private static final long SECONDS_PER_DAY = 86_400;
    /// 1 March of the Julian year 0. Years that start in March end with their leap day.
    private static final long JULIAN_ORIGIN = -719_470;

    private HybridCalendar() {}

    public static long toProlepticDays(long hybridDays) {
        if (hybridDays >= SWITCH_DAY) {
            return hybridDays;
        }
        long year = Math.floorDiv(4 * (hybridDays - JULIAN_ORIGIN) + 3, 1461);
        // The Gregorian calendar drops three leap days in 400 years, and was two days behind in year 0.
        return hybridDays + 2 - Math.floorDiv(year, 100) + Math.floorDiv(year, 400);
    }

    /// The ten days that October 1582 lacks are read as Julian dates, as `GregorianCalendar` does.
    public static long toHybridDays(long prolepticDays) {
        if (prolepticDays >= SWITCH_DAY) {
            return prolepticDays;
        }
        LocalDate date = LocalDate.ofEpochDay(prolepticDays);
        long year = date.getYear() - (date.getMonthValue() < 3 ? 1L : 0L);
        return prolepticDays - 2 + Math.floorDiv(year, 100) - Math.floorDiv(year, 400);
    }

    public static long toProlepticSeconds(long hybridSeconds) {
        long days = Math.floorDiv(hybridSeconds, SECONDS_PER_DAY);
        return hybridSeconds + (toProlepticDays(days) - days) * SECONDS_PER_DAY;
    }

    public static long toHybridSeconds(long prolepticSeconds) {
        long days = Math.floorDiv(prolepticSeconds, SECONDS_PER_DAY);
        return prolepticSeconds + (toHybridDays(days) - days) * SECONDS_PER_DAY;
    }
}
