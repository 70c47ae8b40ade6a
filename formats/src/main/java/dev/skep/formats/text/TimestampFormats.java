package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.math.BigDecimal;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The spellings of TIMESTAMP that a table's `timestamp.formats` lists: patterns, `millis`, `iso8601` or `rfc1123`.
final class TimestampFormats {
    private static final int LAST_YEAR = 9999;
    private static final Pattern MILLIS = Pattern.compile("-?[0-9]{1,15}(\\.[0-9]*)?");

    /// As a `Format`, a pattern turns a text down without the cost of an exception.
    private final List<Format> patterns = new ArrayList<>();
    private boolean millis;

    /// @param list parted by commas; a backslash keeps a comma in its pattern
    TimestampFormats(String list) {
        for (String entry : list.split("(?<!\\\\),", -1)) {
            String pattern = entry.replace("\\,", ",");
            switch (pattern.toLowerCase(Locale.ROOT)) {
                case "millis" -> millis = true;
                case "iso8601" ->
                    patterns.add(DateTimeFormatter.ISO_INSTANT
                            .withZone(ZoneOffset.UTC)
                            .toFormat());
                case "rfc1123" -> patterns.add(DateTimeFormatter.RFC_1123_DATE_TIME.toFormat());
                default -> patterns.add(compile(pattern).toFormat());
            }
        }
    }

    /// Null if no format fits.
    ///
    /// @param zone of a text that names none
    @Nullable
    Instant parse(String text, ZoneId zone) {
        for (Format pattern : patterns) {
            Instant time = parse(text, pattern, zone);
            if (time != null) {
                return time;
            }
        }
        if (!millis || !MILLIS.matcher(text).matches()) {
            return null;
        }
        Instant time = Instant.ofEpochMilli(new BigDecimal(text).longValue());
        return time.atOffset(ZoneOffset.UTC).getYear() <= LAST_YEAR ? time : null;
    }

    private static @Nullable Instant parse(String text, Format pattern, ZoneId zone) {
        ParsePosition end = new ParsePosition(0);
        if (!(pattern.parseObject(text, end) instanceof TemporalAccessor parts) || end.getIndex() < text.length()) {
            return null;
        }
        try {
            if (parts.isSupported(ChronoField.INSTANT_SECONDS)) {
                return Instant.from(parts);
            }
            LocalDate date = LocalDate.of(
                    part(parts, ChronoField.YEAR, 1970),
                    part(parts, ChronoField.MONTH_OF_YEAR, 1),
                    part(parts, ChronoField.DAY_OF_MONTH, 1));
            LocalTime time = parts.query(TemporalQueries.localTime());
            // A pattern with `hh` and no AM or PM leaves the time unresolved.
            return date.atTime(
                            time != null
                                    ? time
                                    : LocalTime.of(
                                            part(parts, ChronoField.HOUR_OF_AMPM, 0),
                                            part(parts, ChronoField.MINUTE_OF_HOUR, 0),
                                            part(parts, ChronoField.SECOND_OF_MINUTE, 0),
                                            part(parts, ChronoField.NANO_OF_SECOND, 0)))
                    .atZone(zone)
                    .toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int part(TemporalAccessor parts, ChronoField field, int otherwise) {
        return parts.isSupported(field) ? parts.get(field) : otherwise;
    }

    private static DateTimeFormatter compile(String pattern) {
        try {
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .parseLenient()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(java.time.format.ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                            ErrorCode.INVALID_SETTING,
                            "timestamp.formats cannot hold '" + pattern + "': " + e.getMessage(),
                            "It takes patterns such as dd/MM/yyyy HH:mm, parted by commas.")
                    .causedBy(e);
        }
    }
}
