package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/// Between times, their text, and seconds since 1970. All of it is in the session's time zone.
public final class UnixTime {
    private UnixTime() {}

    @Scalar(name = "current_timestamp", doc = "The time at which the statement started, to the millisecond.")
    @Example(sql = "year(current_timestamp()) > 2020", result = "true")
    public static LocalDateTime now(Environment environment) {
        return LocalDateTime.ofInstant(
                environment.now().truncatedTo(java.time.temporal.ChronoUnit.MILLIS), environment.zone());
    }

    @Scalar(name = "current_date", doc = "The date on which the statement started.")
    @Example(sql = "current_date() = to_date(current_timestamp())", result = "true")
    public static LocalDate today(Environment environment) {
        return LocalDate.ofInstant(environment.now(), environment.zone());
    }

    @Scalar(
            name = {"unix_timestamp", "to_unix_timestamp"},
            returns = "bigint",
            doc =
                    "The seconds since 1970 of a time, of text in `pattern` (`yyyy-MM-dd HH:mm:ss` if not given), or of the statement's start.")
    @Example(sql = "unix_timestamp('02/01/1970 +0000', 'dd/MM/yyyy Z')", result = "86400")
    public static void seconds(Bytes text, @Parsed TimePattern pattern, @State Zone zone, LongBuilder out) {
        pattern.appendSeconds(text, zone, out);
    }

    @Scalar(name = "unix_timestamp", returns = "bigint")
    public static void seconds(Bytes text, @State UsualPattern usual, @State Zone zone, LongBuilder out) {
        seconds(text, usual.pattern, zone, out);
    }

    @Scalar(name = "unix_timestamp")
    public static long seconds(Moment time, @State Zone zone) {
        return zone.toInstant(time.seconds());
    }

    @Scalar(name = "unix_timestamp")
    public static long seconds(Moment time, Bytes pattern, @State Zone zone) {
        return seconds(time, zone);
    }

    @Scalar(name = "unix_timestamp")
    public static long seconds(Instant time) {
        return time.getEpochSecond();
    }

    @Scalar(name = "unix_timestamp")
    public static long seconds(Environment environment) {
        return environment.now().getEpochSecond();
    }

    @Scalar(name = "to_epoch_milli", doc = "The milliseconds since 1970 of a time.")
    @Example(
            sql = "to_epoch_milli(CAST('1970-01-01 00:00:01.5 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE))",
            result = "1500")
    public static long milliseconds(Instant time) {
        return time.toEpochMilli();
    }

    @Scalar(name = "to_epoch_milli", doc = "A TIMESTAMP counts as UTC.")
    public static long milliseconds(Moment time) {
        return time.seconds() * 1000 + time.nanos() / 1_000_000;
    }

    @Scalar(
            name = "from_unixtime",
            canFail = true,
            doc =
                    "The time `seconds` after the start of 1970, as text in `pattern` (`yyyy-MM-dd HH:mm:ss` if not given).")
    @Example(sql = "from_unixtime(1700000000, 'yyyy-MM')", result = "2023-11")
    public static void text(long seconds, @Parsed TimePattern pattern, @State Zone zone, BytesBuilder out) {
        pattern.requireValid();
        if (Calendar.holdsSecond(seconds)) {
            pattern.write(seconds, 0, zone, out);
        }
    }

    @Scalar(name = "from_unixtime")
    public static void text(long seconds, @State UsualPattern usual, @State Zone zone, BytesBuilder out) {
        text(seconds, usual.pattern, zone, out);
    }

    @Scalar(
            name = "date_format",
            doc =
                    "A date or time as text in `pattern`, which is [one of Java's](time-patterns.md); NULL if it is no pattern.")
    @Example(sql = "date_format('2024-02-29', 'EEEE d MMM')", result = "Thursday 29 Feb")
    public static void format(Moment time, @Parsed TimePattern pattern, @State Zone zone, BytesBuilder out) {
        pattern.write(zone.toInstant(time.seconds()), time.nanos(), zone, out);
    }

    /// The form of a time's text when no pattern is given.
    public static final class UsualPattern {
        private final TimePattern pattern;

        public UsualPattern(BoundFunction function, Environment environment) {
            pattern = TimePattern.usual(environment);
        }
    }
}
