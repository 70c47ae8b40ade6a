package dev.skep.core.value;

/// The proleptic Gregorian calendar on days since 1970, without allocating.
///
/// It follows Neri and Schneider, "Euclidean affine functions and their application to calendar algorithms": years
/// start in March, so that the leap day comes last.
public final class Calendar {
    public static final int SECONDS_PER_DAY = 86_400;
    public static final int NANOS_PER_SECOND = 1_000_000_000;

    private static final int DAYS_PER_400_YEARS = 146_097;

    /// Keeps every intermediate value positive for any date whose days fit an `int`.
    private static final long ERAS_BACK = 15_000;

    private static final long DAYS_BACK = 719_468 + ERAS_BACK * DAYS_PER_400_YEARS;

    /// The [#split] of the days from 1970 to 2059, filled in as they are met. Threads that race store the same value.
    private static final int[] COMMON_DAYS = new int[1 << 15];

    private Calendar() {}

    /// Whether a count of seconds since 1970 falls on a day that a DATE can hold.
    public static boolean holdsSecond(long seconds) {
        return seconds >= (long) Integer.MIN_VALUE * SECONDS_PER_DAY
                && seconds <= (long) Integer.MAX_VALUE * SECONDS_PER_DAY;
    }

    public static int year(long epochDay) {
        return (int) (split(epochDay) >> 9);
    }

    public static int month(long epochDay) {
        return (int) split(epochDay) >> 5 & 15;
    }

    public static int dayOfMonth(long epochDay) {
        return (int) split(epochDay) & 31;
    }

    public static long epochDay(long year, int month, int dayOfMonth) {
        long years = year + 400 * ERAS_BACK - (month <= 2 ? 1 : 0);
        int months = month <= 2 ? month + 12 : month;
        return years * 1461 / 4 - years / 100 + years / 400 + (979 * months - 2919) / 32 + dayOfMonth - 1 - DAYS_BACK;
    }

    /// The same day of a later or earlier month, or that month's last day if it is shorter.
    public static long plusMonths(long epochDay, long months) {
        long total = year(epochDay) * 12L + month(epochDay) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        int length = java.time.Month.of(month).length(java.time.Year.isLeap(year));
        return epochDay(year, month, Math.min(dayOfMonth(epochDay), length));
    }

    /// The first day of the month (1), quarter (3) or year (12).
    public static long startOfMonths(long epochDay, int months) {
        return epochDay(year(epochDay), (month(epochDay) - 1) / months * months + 1, 1);
    }

    /// The year, then four bits of month and five of day.
    private static long split(long epochDay) {
        if (epochDay < 0 || epochDay >= COMMON_DAYS.length) {
            return compute(epochDay);
        }
        int known = COMMON_DAYS[(int) epochDay];
        if (known == 0) {
            known = (int) compute(epochDay);
            COMMON_DAYS[(int) epochDay] = known;
        }
        return known;
    }

    private static long compute(long epochDay) {
        long quarterDays = 4 * (epochDay + DAYS_BACK) + 3;
        long century = quarterDays / DAYS_PER_400_YEARS;
        int ofCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        int yearOfCentury = ofCentury / 1461;
        int dayOfYear = (ofCentury - yearOfCentury * 1461) >> 2;
        int monthAndDay = 2141 * dayOfYear + 197_913;
        int pastDecember = (305 - dayOfYear) >>> 31;
        long year = 100 * century + yearOfCentury + pastDecember - 400 * ERAS_BACK;
        return year << 9 | ((monthAndDay >> 16) - 12 * pastDecember) << 5 | ((monthAndDay & 0xFFFF) / 2141 + 1);
    }
}
