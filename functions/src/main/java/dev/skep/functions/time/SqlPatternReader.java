package dev.skep.functions.time;

import dev.skep.core.Lists;
import dev.skep.functions.time.SqlPattern.Element;
import dev.skep.functions.time.SqlPattern.Kind;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads times by a [SqlPattern]. For one thread.
final class SqlPatternReader {
    private static final int NONE = -1;
    private static final List<String> MONTHS = Lists.map(List.of(Month.values()), Month::name);
    private static final List<String> WEEKDAYS = Lists.map(List.of(DayOfWeek.values()), DayOfWeek::name);
    private static final List<String> MERIDIEMS = List.of("AM", "PM", "A.M.", "P.M.");

    private final SqlPattern pattern;
    private final LocalDate today;
    private final Map<Kind, Integer> fields = new EnumMap<>(Kind.class);
    private String text = "";
    private int position;

    /// @param today supplies the leading digits of short years
    SqlPatternReader(SqlPattern pattern, LocalDate today) {
        this.pattern = pattern;
        this.today = today;
    }

    /// Null if `input` does not fit the pattern, or names no real time.
    @Nullable
    LocalDateTime read(String input) {
        text = input;
        position = 0;
        fields.clear();
        for (Element element : pattern.elements()) {
            int value = read(element);
            if (value == NONE) {
                return null;
            }
            fields.put(
                    switch (element.kind()) {
                        case ROUNDED_YEAR -> Kind.YEAR;
                        case MONTH_NAME -> Kind.MONTH;
                        case WEEKDAY_NAME -> Kind.ISO_WEEKDAY;
                        default -> element.kind();
                    },
                    value);
        }
        try {
            return position == text.length() ? LocalDateTime.of(date(), time()) : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private int read(Element element) {
        return switch (element.kind()) {
            case TEXT -> skip(element.text(), element.text().length()) ? 0 : NONE;
            case SEPARATOR -> separator(element) ? 0 : NONE;
            case MONTH_NAME -> name(MONTHS, element.width());
            case WEEKDAY_NAME -> name(WEEKDAYS, element.width());
            case MERIDIEM -> meridiem(element);
            case ZONE_HOUR -> zoneHour(element);
            default -> number(element);
        };
    }

    private boolean skip(String expected, int length) {
        boolean found = text.regionMatches(true, position, expected, 0, length);
        position += found ? length : 0;
        return found;
    }

    private boolean separator(Element element) {
        if (pattern.exact()) {
            return skip(element.text(), element.text().length());
        }
        int start = position;
        while (position < text.length() && SqlPattern.SEPARATORS.indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        return position > start;
    }

    /// The place of the name, counting from 1.
    private int name(List<String> names, int width) {
        for (int i = 0; i < names.size(); i++) {
            if (skip(names.get(i), Math.min(width, names.get(i).length()))) {
                return i + 1;
            }
        }
        return NONE;
    }

    /// The hours to add.
    private int meridiem(Element element) {
        int start = position;
        int place = name(MERIDIEMS, Integer.MAX_VALUE);
        return place == NONE || (pattern.exact() && position - start != element.width()) ? NONE : (place - 1) % 2 * 12;
    }

    /// The offset is checked and then dropped, since a timestamp has no zone.
    private int zoneHour(Element element) {
        if (!skip("+", 1)) {
            skip("-", 1);
        }
        int hours = number(element);
        return hours > 15 ? NONE : hours;
    }

    private int number(Element element) {
        int start = position;
        int value = 0;
        while (position < text.length()
                && position - start < element.width()
                && text.charAt(position) >= '0'
                && text.charAt(position) <= '9') {
            value = 10 * value + text.charAt(position++) - '0';
        }
        int digits = position - start;
        if (digits == 0
                || (pattern.exact()
                        && element.padded()
                        && digits < element.width()
                        && !element.text().equalsIgnoreCase("FF"))) {
            return NONE;
        }
        return switch (element.kind()) {
            case YEAR -> completed(value, digits, today.getYear());
            case ISO_YEAR -> completed(value, digits, today.get(IsoFields.WEEK_BASED_YEAR));
            case ROUNDED_YEAR ->
                completed(value, digits, today.getYear())
                        + (digits == 2 ? 100 * (today.getYear() % 100 / 50 - value / 50) : 0);
            case FRACTION -> value * Math.powExact(10, 9 - digits);
            case HOUR_OF_HALF -> value >= 1 && value <= 12 ? value % 12 : NONE;
            case ZONE_MINUTE -> value < 60 ? value : NONE;
            default -> value;
        };
    }

    private static int completed(int value, int digits, int thisYear) {
        return thisYear - thisYear % Math.powExact(10, digits) + value;
    }

    private LocalDate date() {
        if (fields.containsKey(Kind.ISO_YEAR)) {
            LocalDate inFirstWeek = LocalDate.of(field(Kind.ISO_YEAR), 1, 4);
            inFirstWeek
                    .range(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
                    .checkValidValue(field(Kind.ISO_WEEK), IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            return inFirstWeek
                    .plusWeeks(field(Kind.ISO_WEEK) - 1L)
                    .with(ChronoField.DAY_OF_WEEK, field(Kind.ISO_WEEKDAY));
        }
        return fields.containsKey(Kind.DAY_OF_YEAR)
                ? LocalDate.ofYearDay(field(Kind.YEAR), field(Kind.DAY_OF_YEAR))
                : LocalDate.of(field(Kind.YEAR), field(Kind.MONTH), field(Kind.DAY));
    }

    private LocalTime time() {
        return fields.containsKey(Kind.SECOND_OF_DAY)
                ? LocalTime.ofSecondOfDay(field(Kind.SECOND_OF_DAY)).withNano(field(Kind.FRACTION))
                : LocalTime.of(
                        field(Kind.HOUR) + field(Kind.HOUR_OF_HALF) + field(Kind.MERIDIEM),
                        field(Kind.MINUTE),
                        field(Kind.SECOND),
                        field(Kind.FRACTION));
    }

    private int field(Kind kind) {
        return fields.getOrDefault(kind, 0);
    }
}
