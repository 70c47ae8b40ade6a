package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A pattern of one of Java's two formatters, with English names. For one thread.
///
/// Patterns of fixed-width numbers, which most are, are written and read without the formatter.
public final class TimePattern {
    private static final Setting<Boolean> SIMPLE = new Setting<>(
            "hive.datetime.formatter",
            "DATETIME",
            TimePattern::isSimple,
            "Whose patterns `date_format`, `from_unixtime` and `unix_timestamp` take: DATETIME for Java's `DateTimeFormatter`, or SIMPLE for `SimpleDateFormat`, as before Hive 4.");
    private static final Setting<ResolverStyle> STYLE = new Setting<>(
            "hive.datetime.formatter.resolver.style",
            "SMART",
            TimePattern::style,
            "What `unix_timestamp` makes of 30 February in a DATETIME pattern: the month's last day (SMART), NULL (STRICT) or a day in March (LENIENT).");
    public static final List<Setting<?>> SETTINGS = List.of(SIMPLE, STYLE);

    private static final String NUMERIC_FIELDS = "yMdHms";
    private static final String USUAL = "yyyy-MM-dd HH:mm:ss";

    private final String source;

    /// Null for text that is no pattern.
    private final @Nullable TimeFormatter formatter;

    /// The pattern itself if it has only `yyyy`, `MM`, `dd`, `HH`, `mm`, `ss` and punctuation, each field at most once.
    private final byte @Nullable [] template;

    private final int[] fields = new int[NUMERIC_FIELDS.length()];

    public TimePattern(String pattern, Environment environment) {
        this(
                pattern,
                formatter(pattern, environment),
                !environment.settings().get(SIMPLE) && environment.settings().get(STYLE) != ResolverStyle.STRICT);
    }

    private TimePattern(String pattern, @Nullable TimeFormatter formatter, boolean mayUseTemplate) {
        this.source = pattern;
        this.formatter = formatter;
        String rest = pattern;
        for (String field : List.of("yyyy", "MM", "dd", "HH", "mm", "ss")) {
            int at = rest.indexOf(field);
            rest = at < 0 ? rest : rest.substring(0, at) + "-" + rest.substring(at + field.length());
        }
        template = mayUseTemplate && rest.chars().allMatch(character -> "-/:., _".indexOf(character) >= 0)
                ? pattern.getBytes(StandardCharsets.US_ASCII)
                : null;
    }

    /// The form of a time's text when no pattern is given.
    static TimePattern usual(Environment environment) {
        return environment.settings().get(SIMPLE)
                ? new TimePattern(USUAL, environment)
                : new TimePattern(USUAL, TimeFormatter.usual(), true);
    }

    void requireValid() {
        if (formatter == null) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "'" + source + "' is not a date pattern",
                    "An example is 'yyyy-MM-dd HH:mm:ss'; other letters go in quotes.");
        }
    }

    /// Appends the text of an instant in `zone`; nothing if this is no pattern.
    void write(long seconds, int nanos, ZoneId zone, BytesBuilder out) {
        long localSeconds = Zones.toWallClock(seconds, zone);
        long day = Math.floorDiv(localSeconds, Calendar.SECONDS_PER_DAY);
        int year = Calendar.year(day);
        if (template == null || year < 1 || year > 9999) {
            if (formatter != null) {
                ZonedDateTime time = Instant.ofEpochSecond(seconds, nanos).atZone(zone);
                String text = formatter.format(time);
                out.appendString(source.indexOf('z') < 0 ? text : ZoneNames.abbreviate(text, time));
            }
            return;
        }
        int second = Math.floorMod(localSeconds, Calendar.SECONDS_PER_DAY);
        fields[0] = year;
        fields[1] = Calendar.month(day);
        fields[2] = Calendar.dayOfMonth(day);
        fields[3] = second / 3600;
        fields[4] = second / 60 % 60;
        fields[5] = second % 60;
        byte[] target = out.room(template.length);
        for (int i = template.length - 1; i >= 0; i--) {
            int field = fieldOf(template[i]);
            target[out.position() + i] = field < 0 ? template[i] : (byte) ('0' + fields[field] % 10);
            if (field >= 0) {
                fields[field] /= 10;
            }
        }
        out.moveTo(out.position() + template.length);
        out.endValue();
    }

    /// Appends the seconds since 1970 that `text` stands for, in `zone` unless it names its own; nothing if it is no
    /// date.
    void appendSeconds(Bytes text, ZoneId zone, LongBuilder out) {
        if (template != null && readFields(text, template)) {
            out.appendLong(Zones.toInstant(
                    Calendar.epochDay(fields[0], fields[1], fields[2]) * Calendar.SECONDS_PER_DAY
                            + fields[3] * 3600L
                            + fields[4] * 60L
                            + fields[5],
                    zone));
        } else if (formatter != null) {
            Instant time = formatter.parse(text.toString(), zone);
            if (time == null && source.indexOf('z') >= 0) {
                time = formatter.parse(ZoneNames.expand(text.toString(), formatter::spell), zone);
            }
            if (time != null) {
                out.appendLong(time.getEpochSecond());
            }
        }
    }

    /// True only for a plainly valid date and time; the formatter judges all else.
    private boolean readFields(Bytes text, byte[] shape) {
        if (text.length() != shape.length) {
            return false;
        }
        Arrays.fill(fields, 0);
        for (int i = 0; i < shape.length; i++) {
            int field = fieldOf(shape[i]);
            int character = text.data()[text.start() + i];
            if (field < 0 ? character != shape[i] : character < '0' || character > '9') {
                return false;
            }
            if (field >= 0) {
                fields[field] = 10 * fields[field] + character - '0';
            }
        }
        return fields[0] >= 1
                && fields[1] >= 1
                && fields[1] <= 12
                && fields[2] >= 1
                && fields[2] <= java.time.Month.of(fields[1]).minLength()
                && fields[3] < 24
                && fields[4] < 60
                && fields[5] < 60
                && (fields[3] > 0 || fields[4] + fields[5] == 0)
                && (fields[4] > 0 || fields[5] == 0);
    }

    private static int fieldOf(byte letter) {
        return switch (letter) {
            case 'y' -> 0;
            case 'M' -> 1;
            case 'd' -> 2;
            case 'H' -> 3;
            case 'm' -> 4;
            case 's' -> 5;
            default -> -1;
        };
    }

    private static @Nullable TimeFormatter formatter(String pattern, Environment environment) {
        try {
            return environment.settings().get(SIMPLE)
                    ? new TimeFormatter.Simple(pattern)
                    : TimeFormatter.of(pattern, environment.settings().get(STYLE));
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    private static boolean isSimple(String name) {
        if (!name.equalsIgnoreCase("simple") && !name.equalsIgnoreCase("datetime")) {
            throw new IllegalArgumentException("It takes DATETIME or SIMPLE.");
        }
        return name.equalsIgnoreCase("simple");
    }

    private static ResolverStyle style(String name) {
        try {
            return ResolverStyle.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("It takes SMART, STRICT or LENIENT.", e);
        }
    }
}
