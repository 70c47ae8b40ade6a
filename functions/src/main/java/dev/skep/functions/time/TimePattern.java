package dev.skep.functions.time;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A pattern of Java's `DateTimeFormatter`, with English names.
///
/// Patterns of fixed-width numbers, which most are, are written and read without the formatter.
public final class TimePattern {
    private static final String NUMERIC_FIELDS = "yMdHms";

    private final DateTimeFormatter formatter;
    /// The pattern itself if it has only `yyyy`, `MM`, `dd`, `HH`, `mm`, `ss` and punctuation, each field at most once.
    private final byte @Nullable [] template;

    private final int[] fields = new int[NUMERIC_FIELDS.length()];

    public TimePattern(String pattern) {
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US);
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "'" + pattern + "' is not a date pattern: " + e.getMessage(),
                    "An example is 'yyyy-MM-dd HH:mm:ss'; other letters go in quotes.");
        }
        String rest = pattern;
        for (String field : List.of("yyyy", "MM", "dd", "HH", "mm", "ss")) {
            int at = rest.indexOf(field);
            rest = at < 0 ? rest : rest.substring(0, at) + "-" + rest.substring(at + field.length());
        }
        template = rest.chars().allMatch(character -> "-/:., _".indexOf(character) >= 0)
                ? pattern.getBytes(StandardCharsets.US_ASCII)
                : null;
    }

    /// Appends the text of a wall-clock time in `zone`.
    void write(long localSeconds, int nanos, ZoneId zone, BytesBuilder out) {
        long day = Math.floorDiv(localSeconds, Calendar.SECONDS_PER_DAY);
        int year = Calendar.year(day);
        if (template == null || year < 1 || year > 9999) {
            out.appendString(formatter.format(LocalDateTime.ofEpochSecond(localSeconds, nanos, ZoneOffset.UTC)
                    .atZone(zone)));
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
        try {
            if (template != null && readFields(text, template)) {
                out.appendLong(Zones.toInstant(
                        Calendar.epochDay(fields[0], fields[1], fields[2]) * Calendar.SECONDS_PER_DAY
                                + fields[3] * 3600L
                                + fields[4] * 60L
                                + fields[5],
                        zone));
                return;
            }
            TemporalAccessor parsed = formatter.parse(text.toString());
            LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            ZoneId named = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
            out.appendLong(ZonedDateTime.of(LocalDate.from(parsed), time, named).toEpochSecond());
        } catch (DateTimeException _) {
            out.appendNull();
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
}
