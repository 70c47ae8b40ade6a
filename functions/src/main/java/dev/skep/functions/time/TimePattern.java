package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.row.Bytes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A pattern of one of Java's two formatters, with English names. For one thread.
///
/// The usual patterns are written and read without the formatter.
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

    private static final String USUAL = "yyyy-MM-dd HH:mm:ss";

    private final String source;

    /// Null for text that is no pattern.
    private final @Nullable TimeFormatter formatter;

    private final @Nullable TimeTemplate template;

    public TimePattern(String pattern, Environment environment) {
        this(
                pattern,
                formatter(pattern, environment),
                !environment.settings().get(SIMPLE) && environment.settings().get(STYLE) != ResolverStyle.STRICT);
    }

    private TimePattern(String pattern, @Nullable TimeFormatter formatter, boolean mayUseTemplate) {
        this.source = pattern;
        this.formatter = formatter;
        template = mayUseTemplate ? TimeTemplate.of(pattern) : null;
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
    void write(long seconds, int nanos, Zone zone, BytesBuilder out) {
        boolean written = template != null && template.append(zone.toWallClock(seconds), nanos, out);
        if (!written && formatter != null) {
            writeWith(formatter, Instant.ofEpochSecond(seconds, nanos).atZone(zone.id()), out);
        }
    }

    private void writeWith(TimeFormatter writer, ZonedDateTime time, BytesBuilder out) {
        try {
            String text = writer.format(time);
            out.appendString(source.indexOf('z') < 0 ? text : ZoneNames.abbreviate(text, time));
        } catch (DateTimeException e) {
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "Cannot write " + time.toLocalDateTime() + " as '" + source + "': " + e.getMessage())
                    .causedBy(e);
        }
    }

    /// Appends the seconds since 1970 that `text` stands for, in `zone` unless it names its own; nothing if it is no
    /// date.
    void appendSeconds(Bytes text, Zone zone, LongBuilder out) {
        long wallClock = template == null ? TimeTemplate.UNREAD : template.read(text);
        if (wallClock != TimeTemplate.UNREAD) {
            out.appendLong(zone.toInstant(wallClock));
        } else if (formatter != null) {
            Instant time = formatter.parse(text.toString(), zone.id());
            if (time == null && source.indexOf('z') >= 0) {
                time = formatter.parse(ZoneNames.expand(text.toString(), formatter::spell), zone.id());
            }
            if (time != null) {
                out.appendLong(time.getEpochSecond());
            }
        }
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
