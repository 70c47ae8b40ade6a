package dev.skep.functions.time;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/// One of Java's two formatters, used as Hive uses it. For one thread.
sealed interface TimeFormatter {
    String format(ZonedDateTime time);

    /// The time in `zone`, unless the text names its own; null if it is no time.
    @Nullable
    Instant parse(String text, ZoneId zone);

    /// A zone as the letter `z` reads it.
    String spell(ZoneId zone);

    /// @throws IllegalArgumentException if it is no pattern
    static TimeFormatter of(String pattern, ResolverStyle style) {
        boolean quoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            quoted ^= pattern.charAt(i) == '\'';
            if (!quoted && "Bgv".indexOf(pattern.charAt(i)) >= 0) {
                throw new IllegalArgumentException("Hive's Java 8 has no such letter");
            }
        }
        DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.US)
                .withResolverStyle(style);
        return new Modern(formatter, formatter, false);
    }

    /// Without a pattern Hive reads any real timestamp, but not a date alone.
    static TimeFormatter usual() {
        DateTimeFormatter reader = new DateTimeFormatterBuilder()
                .appendPattern("u-M-d[ ]['T']H:m:s")
                .optionalStart()
                .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
        return new Modern(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.US), reader, true);
    }

    record Modern(DateTimeFormatter writer, DateTimeFormatter reader, boolean strips) implements TimeFormatter {
        @Override
        public String format(ZonedDateTime time) {
            return writer.format(time);
        }

        @Override
        public @Nullable Instant parse(String text, ZoneId zone) {
            try {
                TemporalAccessor parsed = reader.parse(strips ? text.strip() : text);
                LocalTime time = parsed.query(TemporalQueries.localTime());
                // As in Hive, a date alone is in the session's zone even if it names another.
                ZoneId named = time == null ? null : parsed.query(TemporalQueries.zone());
                return ZonedDateTime.of(
                                LocalDate.from(parsed),
                                time == null ? LocalTime.MIDNIGHT : time,
                                named == null ? zone : named)
                        .toInstant();
            } catch (DateTimeException _) {
                return null;
            }
        }

        @Override
        public String spell(ZoneId zone) {
            return zone.getId();
        }
    }

    @SuppressWarnings("JavaUtilDate") // SimpleDateFormat takes nothing else.
    final class Simple implements TimeFormatter {
        private final SimpleDateFormat format;
        private ZoneId lastZone = ZoneOffset.UTC;
        private TimeZone timeZone = TimeZone.getTimeZone(lastZone);

        Simple(String pattern) {
            format = new SimpleDateFormat(pattern, Locale.US);
        }

        @Override
        public String format(ZonedDateTime time) {
            return in(time.getZone()).format(Date.from(time.toInstant()));
        }

        @Override
        public @Nullable Instant parse(String text, ZoneId zone) {
            Date parsed = in(zone).parse(text, new ParsePosition(0));
            return parsed == null ? null : parsed.toInstant();
        }

        @Override
        public String spell(ZoneId zone) {
            ZoneOffset offset =
                    ZoneOffset.ofTotalSeconds(TimeZone.getTimeZone(zone).getRawOffset() / 1000);
            return ZoneId.ofOffset("GMT", offset).getId();
        }

        /// Sets the zone every time, since reading a zone's name changes it.
        private SimpleDateFormat in(ZoneId zone) {
            if (!zone.equals(lastZone)) {
                lastZone = zone;
                timeZone = TimeZone.getTimeZone(zone);
            }
            format.setTimeZone(timeZone);
            return format;
        }
    }
}
