package dev.skep.core.settings;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Function;

/// A key that Skep acts on.
///
/// @param parser throws `IllegalArgumentException`, saying what it expects, for a value that it cannot read
public record Setting<T>(String key, String defaultValue, Function<String, T> parser, String doc) {
    public static Setting<String> text(String key, String defaultValue, String doc) {
        return new Setting<>(key, defaultValue, Function.identity(), doc);
    }

    public static Setting<Boolean> flag(String key, boolean defaultValue, String doc) {
        return new Setting<>(key, Boolean.toString(defaultValue), Setting::parseFlag, doc);
    }

    public static Setting<Long> number(String key, long defaultValue, String doc) {
        return new Setting<>(key, Long.toString(defaultValue), Setting::parseNumber, doc);
    }

    /// A number of bytes, such as `512m`.
    public static Setting<Long> size(String key, String defaultValue, String doc) {
        return new Setting<>(key, defaultValue, Setting::parseSize, doc);
    }

    /// A time as Hive writes it, such as `30s` or `4h`. A negative one is zero.
    ///
    /// @param unit of a bare number
    public static Setting<Duration> duration(String key, String defaultValue, ChronoUnit unit, String doc) {
        return new Setting<>(key, defaultValue, value -> parseDuration(value, unit), doc);
    }

    public T parse(String value) {
        try {
            return parser.apply(value.strip());
        } catch (IllegalArgumentException e) {
            throw new SkepException(ErrorCode.INVALID_SETTING, key + " cannot be '" + value + "'", e.getMessage());
        }
    }

    private static boolean parseFlag(String value) {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("It takes true or false.");
        }
        return value.equalsIgnoreCase("true");
    }

    private static long parseNumber(String value) {
        try {
            return Long.parseLong(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("It takes a whole number.", e);
        }
    }

    private static Duration parseDuration(String value, ChronoUnit bare) {
        int end = endOfDigits(value, value.startsWith("-") ? 1 : 0, 12);
        ChronoUnit unit = switch (end < 0 ? "?" : unit(value, end)) {
            case "", "l" -> bare;
            case "ms", "msec", "msecs" -> ChronoUnit.MILLIS;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            default -> throw new IllegalArgumentException("It takes a time such as 500ms, 30s, 10m, 4h or 7d.");
        };
        // A century is as good as for ever, and its nanoseconds still fit a long.
        long century = ChronoUnit.CENTURIES.getDuration().dividedBy(unit.getDuration());
        return Duration.of(Math.clamp(Long.parseLong(value, 0, end, 10), 0, century), unit);
    }

    private static long parseSize(String value) {
        int end = endOfDigits(value, 0, 15);
        int shift = switch (end < 0 ? "?" : unit(value, end)) {
            case "", "b" -> 0;
            case "k", "kb" -> 10;
            case "m", "mb" -> 20;
            case "g", "gb" -> 30;
            case "t", "tb" -> 40;
            default -> -1;
        };
        long number = shift < 0 ? -1 : Long.parseLong(value, 0, end, 10);
        if (number < 0 || Long.numberOfLeadingZeros(number) <= shift) {
            throw new IllegalArgumentException("It takes a size such as 512m or 4g.");
        }
        return number << shift;
    }

    /// -1 unless from one to `most` digits stand at `start`.
    private static int endOfDigits(String value, int start, int most) {
        int end = start;
        while (end < value.length() && value.charAt(end) >= '0' && value.charAt(end) <= '9') {
            end++;
        }
        return end > start && end - start <= most ? end : -1;
    }

    private static String unit(String value, int start) {
        return value.substring(start).strip().toLowerCase(Locale.ROOT);
    }
}
