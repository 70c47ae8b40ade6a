package dev.skep.functions.time;

import dev.skep.core.text.ValueParser;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;

/// The parts of dates, timestamps and intervals. `EXTRACT` is another spelling of these functions.
public final class TimeFields {
    private static final int THURSDAY = 3;

    private TimeFields() {}

    @Scalar(name = "year", doc = "The year of a date, or the whole years of an interval.")
    @Example(sql = "year('2024-02-29')", result = "2024")
    public static int year(@Sql("date") long date) {
        return Calendar.year(date);
    }

    @Scalar(name = "year")
    public static int yearOfInterval(@Sql("interval_year_month") int months) {
        return months / 12;
    }

    @Scalar(name = "quarter", doc = "The quarter of the year, from 1 to 4.")
    @Example(sql = "quarter('2024-05-01')", result = "2")
    public static int quarter(@Sql("date") long date) {
        return (Calendar.month(date) + 2) / 3;
    }

    @Scalar(name = "month", doc = "The month of a date, from 1 to 12, or the months of an interval beyond its years.")
    @Example(sql = "month('2024-02-29')", result = "2")
    public static int month(@Sql("date") long date) {
        return Calendar.month(date);
    }

    @Scalar(name = "month")
    public static int monthOfInterval(@Sql("interval_year_month") int months) {
        return months % 12;
    }

    @Scalar(
            name = "weekofyear",
            doc = "The week of ISO 8601: weeks start on Monday, and the first has the year's first Thursday.")
    @Example(sql = "weekofyear('2021-01-01')", result = "53")
    public static int weekOfYear(@Sql("date") long date) {
        long thursday = date - daysSinceMonday(date) + THURSDAY;
        return (int) (thursday - Calendar.epochDay(Calendar.year(thursday), 1, 1)) / 7 + 1;
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            doc = "The day of the month, or the whole days of an interval.")
    @Example(sql = "day('2024-02-29')", result = "29")
    public static int day(@Sql("date") long date) {
        return Calendar.dayOfMonth(date);
    }

    @Scalar(name = "day")
    public static int dayOfInterval(@Sql("interval_day_time") Moment interval) {
        return (int) (wholeSeconds(interval) / Calendar.SECONDS_PER_DAY);
    }

    @Scalar(name = "dayofweek", doc = "The day of the week, from 1 for Sunday to 7 for Saturday.")
    @Example(sql = "dayofweek('2024-02-29')", result = "5")
    public static int dayOfWeek(@Sql("date") long date) {
        return daysSinceMonday(date + 1) + 1;
    }

    @Scalar(
            name = "hour",
            doc = "The hour of a timestamp or a time such as `04:05:06`, or the hours of an interval beyond its days.")
    @Example(sql = "hour('2024-02-29 13:45:10')", result = "13")
    public static int hour(Moment time) {
        return time.secondOfDay() / 3600;
    }

    @Scalar(name = "hour")
    public static int hourOfInterval(@Sql("interval_day_time") Moment interval) {
        return (int) (wholeSeconds(interval) / 3600 % 24);
    }

    @Scalar(name = "hour", returns = "int")
    public static void hour(Bytes time, @State Clock clock, LongBuilder out) {
        clock.appendField(time, 3600, 24, out);
    }

    @Scalar(
            name = "minute",
            doc = "The minute of a timestamp or a time, or the minutes of an interval beyond its hours.")
    @Example(sql = "minute('13:45:10')", result = "45")
    public static int minute(Moment time) {
        return time.secondOfDay() / 60 % 60;
    }

    @Scalar(name = "minute")
    public static int minuteOfInterval(@Sql("interval_day_time") Moment interval) {
        return (int) (wholeSeconds(interval) / 60 % 60);
    }

    @Scalar(name = "minute", returns = "int")
    public static void minute(Bytes time, @State Clock clock, LongBuilder out) {
        clock.appendField(time, 60, 60, out);
    }

    @Scalar(
            name = "second",
            doc = "The whole second of a timestamp or a time, or the seconds of an interval beyond its minutes.")
    @Example(sql = "second(TIMESTAMP '2024-02-29 13:45:10.9')", result = "10")
    public static int second(Moment time) {
        return time.secondOfDay() % 60;
    }

    @Scalar(name = "second")
    public static int secondOfInterval(@Sql("interval_day_time") Moment interval) {
        return (int) (wholeSeconds(interval) % 60);
    }

    @Scalar(name = "second", returns = "int")
    public static void second(Bytes time, @State Clock clock, LongBuilder out) {
        clock.appendField(time, 1, 60, out);
    }

    /// Reads the time of day from a timestamp's text, or from a time alone.
    public static final class Clock {
        private final ValueParser parser = new ValueParser(ZoneOffset.UTC);

        void appendField(Bytes text, int unit, int count, LongBuilder out) {
            if (parser.parseTimestamp(text.data(), text.start(), text.end()) || parseTime(text)) {
                out.appendLong(Math.floorMod(parser.high(), Calendar.SECONDS_PER_DAY) / unit % count);
            }
        }

        private boolean parseTime(Bytes text) {
            byte[] dated = ("1970-01-01 " + text).getBytes(StandardCharsets.UTF_8);
            return !text.isEmpty() && parser.parseTimestamp(dated, 0, dated.length);
        }
    }

    private static int daysSinceMonday(long date) {
        return Math.floorMod(date + THURSDAY, 7);
    }

    private static long wholeSeconds(Moment interval) {
        return interval.seconds() < 0 && interval.nanos() > 0 ? interval.seconds() + 1 : interval.seconds();
    }
}
