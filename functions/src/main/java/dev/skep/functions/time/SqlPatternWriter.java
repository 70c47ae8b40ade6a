package dev.skep.functions.time;

import dev.skep.core.value.Calendar;
import dev.skep.functions.time.SqlPattern.Element;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.util.Locale;

/// Writes a time by a [SqlPattern].
final class SqlPatternWriter {
    private SqlPatternWriter() {}

    static void write(SqlPattern pattern, LocalDateTime time, StringBuilder out) {
        for (Element element : pattern.elements()) {
            out.append(
                    switch (element.kind()) {
                        case YEAR, ROUNDED_YEAR -> lastDigits(element, time.getYear());
                        case ISO_YEAR -> lastDigits(element, time.get(IsoFields.WEEK_BASED_YEAR));
                        case MONTH -> number(element, time.getMonthValue());
                        case MONTH_NAME -> name(element, time.getMonth().name());
                        case DAY -> number(element, time.getDayOfMonth());
                        case DAY_OF_YEAR -> number(element, time.getDayOfYear());
                        case WEEKDAY -> number(element, time.getDayOfWeek().getValue() % 7 + 1);
                        case WEEKDAY_NAME -> name(element, time.getDayOfWeek().name());
                        case QUARTER -> number(element, (time.getMonthValue() + 2) / 3);
                        case WEEK_OF_YEAR -> number(element, (time.getDayOfYear() + 6) / 7);
                        case WEEK_OF_MONTH -> number(element, (time.getDayOfMonth() + 6) / 7);
                        case ISO_WEEK -> number(element, time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
                        case ISO_WEEKDAY -> number(element, time.getDayOfWeek().getValue());
                        case HOUR_OF_HALF -> number(element, (time.getHour() + 11) % 12 + 1);
                        case HOUR -> number(element, time.getHour());
                        case MINUTE -> number(element, time.getMinute());
                        case SECOND -> number(element, time.getSecond());
                        case SECOND_OF_DAY -> number(element, time.toLocalTime().toSecondOfDay());
                        case FRACTION -> fraction(element, time.getNano());
                        case MERIDIEM -> meridiem(element, time.getHour() < 12 ? "A" : "P");
                        case SEPARATOR, TEXT -> element.text();
                        case ZONE_HOUR, ZONE_MINUTE -> throw new IllegalArgumentException("Not writable: " + element);
                    });
        }
    }

    private static String number(Element element, int value) {
        String digits = Integer.toString(value);
        return element.padded() && digits.length() < element.width()
                ? "0".repeat(element.width() - digits.length()) + digits
                : digits;
    }

    private static String lastDigits(Element element, int year) {
        return year < 0
                ? "-" + lastDigits(element, -year)
                : number(element, element.width() == 4 ? year : year % Math.powExact(10, element.width()));
    }

    private static String fraction(Element element, int nanos) {
        String digits = Integer.toString(Calendar.NANOS_PER_SECOND + nanos);
        int end = element.width() + 1;
        while (element.text().equalsIgnoreCase("FF") && end > 2 && digits.charAt(end - 1) == '0') {
            end--;
        }
        return digits.substring(1, end);
    }

    private static String name(Element element, String capitals) {
        String name = capitals.substring(0, Math.min(capitals.length(), element.width()));
        int kept = Character.isLowerCase(element.text().charAt(0))
                ? 0
                : Character.isLowerCase(element.text().charAt(1)) ? 1 : name.length();
        return name.substring(0, kept)
                + name.substring(kept).toLowerCase(Locale.ROOT)
                + " ".repeat(element.padded() ? element.width() - name.length() : 0);
    }

    private static String meridiem(Element element, String half) {
        String text = half + (element.width() == 2 ? "M" : ".M.");
        return Character.isLowerCase(element.text().charAt(0)) ? text.toLowerCase(Locale.ROOT) : text;
    }
}
