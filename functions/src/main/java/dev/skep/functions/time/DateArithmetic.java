package dev.skep.functions.time;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Moving and subtracting dates.
public final class DateArithmetic {
    private static final double DAYS_PER_MONTH = 31;

    /// By name, for patterns that print it.
    private static final Zone UTC = new Zone(ZoneId.of("UTC"));

    private DateArithmetic() {}

    @Scalar(name = "to_date", returns = "date", doc = "The date of a timestamp, or of text that starts with one.")
    @Example(sql = "to_date('2024-02-29 13:45:10')", result = "2024-02-29")
    public static long toDate(@Sql("date") long date) {
        return date;
    }

    @Scalar(name = "date_add", returns = "date", doc = "The date `days` days later.")
    @Example(sql = "date_add('2024-02-28', 2)", result = "2024-03-01")
    public static long addDays(@Sql("date") long date, int days) {
        return date + days;
    }

    @Scalar(name = "date_sub", returns = "date", doc = "The date `days` days earlier.")
    @Example(sql = "date_sub('2024-03-01', 1)", result = "2024-02-29")
    public static long subtractDays(@Sql("date") long date, int days) {
        return date - days;
    }

    @Scalar(name = "datediff", doc = "The number of days from `start` to `end`.")
    @Example(sql = "datediff('2024-03-01', '2024-02-01')", result = "29")
    public static int daysBetween(@Sql("date") long end, @Sql("date") long start) {
        return (int) (end - start);
    }

    @Scalar(
            name = "add_months",
            doc =
                    "The date `months` months later, as text in the given pattern. The last day of a month stays the last.")
    @Example(sql = "add_months('2024-02-29', 1)", result = "2024-03-31")
    public static void addMonths(@Sql("date") long date, int months, BytesBuilder out) {
        write(plusMonths(date, months), out);
    }

    @Scalar(name = "add_months", canFail = true)
    public static void addMonths(Moment time, int months, @Parsed TimePattern pattern, BytesBuilder out) {
        pattern.requireValid();
        pattern.write(
                plusMonths(time.epochDay(), months) * Calendar.SECONDS_PER_DAY + time.secondOfDay(),
                time.nanos(),
                UTC,
                out);
    }

    @Scalar(name = "last_day", doc = "The last day of the date's month, as text.")
    @Example(sql = "last_day('2024-02-10')", result = "2024-02-29")
    public static void lastDay(@Sql("date") long date, BytesBuilder out) {
        write(endOfMonth(date), out);
    }

    @Scalar(
            name = "next_day",
            doc = "The first later date that is the named day of the week (`TU`, `TUE` or `TUESDAY`), as text.")
    @Example(sql = "next_day('2024-02-29', 'MO')", result = "2024-03-04")
    public static void nextDay(@Sql("date") long date, @Parsed Weekday weekday, BytesBuilder out) {
        if (weekday.day != null) {
            write(
                    date
                            + 1
                            + Math.floorMod(
                                    weekday.day.getValue()
                                            - LocalDate.ofEpochDay(date + 1)
                                                    .getDayOfWeek()
                                                    .getValue(),
                                    7),
                    out);
        }
    }

    @Scalar(
            name = "months_between",
            doc =
                    "The months from `start` to `end`: whole if both are the same day of the month or its last, otherwise with a fraction of 31 days. It is rounded to 8 places unless `round` is false.")
    @Example(sql = "months_between('2024-04-30', '2024-02-29')", result = "2.0")
    public static double monthsBetween(Moment end, Moment start) {
        return monthsBetween(end, start, true);
    }

    @Scalar(name = "months_between")
    public static double monthsBetween(Moment end, Moment start, boolean round) {
        long last = end.epochDay();
        long first = start.epochDay();
        int months = 12 * (Calendar.year(last) - Calendar.year(first)) + Calendar.month(last) - Calendar.month(first);
        int days = Calendar.dayOfMonth(last) - Calendar.dayOfMonth(first);
        if (days == 0 || (last == endOfMonth(last) && first == endOfMonth(first))) {
            return months;
        }
        double exact = months
                + ((double) days * Calendar.SECONDS_PER_DAY + end.secondOfDay() - start.secondOfDay())
                        / (DAYS_PER_MONTH * Calendar.SECONDS_PER_DAY);
        return round ? Math.copySign(Math.floor(Math.abs(exact) * 1e8 + 0.5) / 1e8, exact) : exact;
    }

    /// A day of the week by its English name or the first two or three letters of it.
    public static final class Weekday {
        private final java.time.@Nullable DayOfWeek day;

        public Weekday(String name) {
            String typed = name.toUpperCase(Locale.ROOT);
            day = Arrays.stream(java.time.DayOfWeek.values())
                    .filter(each -> each.name().equals(typed)
                            || ((typed.length() == 2 || typed.length() == 3)
                                    && each.name().startsWith(typed)))
                    .findFirst()
                    .orElse(null);
        }
    }

    private static long plusMonths(long date, int months) {
        long moved = Calendar.plusMonths(date, months);
        return date == endOfMonth(date) ? endOfMonth(moved) : moved;
    }

    private static long endOfMonth(long date) {
        // Month 13 is next January.
        return Calendar.epochDay(Calendar.year(date), Calendar.month(date) + 1, 1) - 1;
    }

    private static void write(long date, BytesBuilder out) {
        ValueFormatter.writeDate(date, out);
        out.endValue();
    }
}
