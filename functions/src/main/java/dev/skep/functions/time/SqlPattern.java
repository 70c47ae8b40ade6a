package dev.skep.functions.time;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A datetime pattern of SQL:2016, such as `YYYY-MM-DD HH24:MI`, cut into its elements.
///
/// @param exact whether it has `FX`, so that text must have the very separators and widths
record SqlPattern(String source, List<Element> elements, boolean exact) {
    static final String SEPARATORS = "-./,';: ";

    enum Kind {
        YEAR,
        ROUNDED_YEAR,
        MONTH,
        MONTH_NAME,
        DAY,
        DAY_OF_YEAR,
        WEEKDAY,
        WEEKDAY_NAME,
        QUARTER,
        WEEK_OF_YEAR,
        WEEK_OF_MONTH,
        ISO_YEAR,
        ISO_WEEK,
        ISO_WEEKDAY,
        HOUR_OF_HALF,
        HOUR,
        MINUTE,
        SECOND,
        SECOND_OF_DAY,
        FRACTION,
        MERIDIEM,
        ZONE_HOUR,
        ZONE_MINUTE,
        SEPARATOR,
        TEXT
    }

    /// @param text as it was typed, whose case names follow
    /// @param padded false after `FM`
    record Element(Kind kind, String text, int width, boolean padded) {}

    private record Token(String spelling, Kind kind, int width) {}

    /// Each comes before those that it starts with.
    private static final List<Token> TOKENS = List.of(
            new Token("YYYY", Kind.YEAR, 4),
            new Token("YYY", Kind.YEAR, 3),
            new Token("YY", Kind.YEAR, 2),
            new Token("Y", Kind.YEAR, 1),
            new Token("RRRR", Kind.ROUNDED_YEAR, 4),
            new Token("RR", Kind.ROUNDED_YEAR, 2),
            new Token("MONTH", Kind.MONTH_NAME, 9),
            new Token("MON", Kind.MONTH_NAME, 3),
            new Token("MM", Kind.MONTH, 2),
            new Token("MI", Kind.MINUTE, 2),
            new Token("DDD", Kind.DAY_OF_YEAR, 3),
            new Token("DD", Kind.DAY, 2),
            new Token("DAY", Kind.WEEKDAY_NAME, 9),
            new Token("DY", Kind.WEEKDAY_NAME, 3),
            new Token("D", Kind.WEEKDAY, 1),
            new Token("Q", Kind.QUARTER, 1),
            new Token("WW", Kind.WEEK_OF_YEAR, 2),
            new Token("W", Kind.WEEK_OF_MONTH, 1),
            new Token("IYYY", Kind.ISO_YEAR, 4),
            new Token("IYY", Kind.ISO_YEAR, 3),
            new Token("IY", Kind.ISO_YEAR, 2),
            new Token("IW", Kind.ISO_WEEK, 2),
            new Token("ID", Kind.ISO_WEEKDAY, 2),
            new Token("I", Kind.ISO_YEAR, 1),
            new Token("HH24", Kind.HOUR, 2),
            new Token("HH12", Kind.HOUR_OF_HALF, 2),
            new Token("HH", Kind.HOUR_OF_HALF, 2),
            new Token("SSSSS", Kind.SECOND_OF_DAY, 5),
            new Token("SS", Kind.SECOND, 2),
            new Token("FF", Kind.FRACTION, 9),
            new Token("A.M.", Kind.MERIDIEM, 4),
            new Token("P.M.", Kind.MERIDIEM, 4),
            new Token("AM", Kind.MERIDIEM, 2),
            new Token("PM", Kind.MERIDIEM, 2),
            new Token("TZH", Kind.ZONE_HOUR, 2),
            new Token("TZM", Kind.ZONE_MINUTE, 2),
            new Token("T", Kind.TEXT, 1),
            new Token("Z", Kind.TEXT, 1));

    static SqlPattern of(String source) {
        List<Element> elements = new ArrayList<>();
        boolean exact = false;
        boolean padded = true;
        for (int at = 0, end; at < source.length(); at = end) {
            end = at + 2;
            if (source.regionMatches(true, at, "FX", 0, 2)) {
                exact = true;
            } else if (source.regionMatches(true, at, "FM", 0, 2)) {
                padded = false;
            } else {
                end = readElement(source, at, padded, elements);
                if (!padded && elements.getLast().kind().compareTo(Kind.SEPARATOR) >= 0) {
                    break;
                }
                padded = true;
            }
        }
        if (!padded) {
            throw invalid(source, "FM must stand just before a field");
        }
        return new SqlPattern(source, List.copyOf(elements), exact);
    }

    void checkWritable() {
        if (count(Kind.ZONE_HOUR, Kind.ZONE_MINUTE) > 0) {
            throw invalid(source, "a date or timestamp has no time zone for TZH and TZM to show");
        }
    }

    /// Refuses a pattern that does not name one time: one that lacks a field, or has it twice.
    void checkReadable() {
        int year = count(Kind.YEAR, Kind.ROUNDED_YEAR);
        int month = count(Kind.MONTH, Kind.MONTH_NAME);
        int day = count(Kind.DAY);
        int dayOfYear = count(Kind.DAY_OF_YEAR);
        int weekday = count(Kind.ISO_WEEKDAY, Kind.WEEKDAY_NAME);
        boolean byMonth = month == 1 && day == 1 && dayOfYear == 0;
        boolean byCalendar = year == 1
                && (byMonth || (dayOfYear == 1 && month + day == 0))
                && count(Kind.ISO_YEAR, Kind.ISO_WEEK) + weekday == 0;
        boolean byWeek = count(Kind.ISO_YEAR) == 1
                && count(Kind.ISO_WEEK) == 1
                && weekday == 1
                && year + month + day + dayOfYear == 0;
        if (count(Kind.WEEKDAY, Kind.QUARTER, Kind.WEEK_OF_YEAR, Kind.WEEK_OF_MONTH) > 0) {
            throw invalid(source, "D, Q, W and WW can be written but not read");
        }
        if (!byCalendar && !byWeek) {
            throw invalid(
                    source,
                    "to be read it needs, once each, a year, month and day; a year and DDD; or IYYY, IW and ID");
        }
        for (Kind part : List.of(Kind.HOUR, Kind.HOUR_OF_HALF, Kind.MERIDIEM, Kind.MINUTE, Kind.SECOND)) {
            boolean clashesWithHour =
                    (part == Kind.HOUR_OF_HALF || part == Kind.MERIDIEM) && count(part, Kind.HOUR) > 1;
            if (clashesWithHour || count(part, Kind.SECOND_OF_DAY) > 1 || count(Kind.FRACTION) > 1) {
                throw invalid(source, "it gives a part of the time twice");
            }
        }
        if (count(Kind.ZONE_MINUTE) > count(Kind.ZONE_HOUR)) {
            throw invalid(source, "TZM needs TZH");
        }
    }

    int count(Kind... kinds) {
        return Lists.filter(elements, element -> Arrays.asList(kinds).contains(element.kind()))
                .size();
    }

    /// Adds the element that starts at `at`, and returns where it ends.
    private static int readElement(String source, int at, boolean padded, List<Element> elements) {
        int end = at;
        while (end < source.length() && SEPARATORS.indexOf(source.charAt(end)) >= 0) {
            end++;
        }
        if (end > at) {
            elements.add(new Element(Kind.SEPARATOR, source.substring(at, end), 0, true));
            return end;
        }
        if (source.charAt(at) == '"') {
            do {
                end = source.indexOf('"', end + 1);
            } while (end > 0 && source.charAt(end - 1) == '\\');
            if (end < 0) {
                throw invalid(source, "a double quote is not closed");
            }
            elements.add(new Element(Kind.TEXT, source.substring(at + 1, end).replace("\\\"", "\""), 0, true));
            return end + 1;
        }
        for (Token token : TOKENS) {
            if (source.regionMatches(
                    true, at, token.spelling(), 0, token.spelling().length())) {
                end = at + token.spelling().length();
                boolean hasDigit = token.kind() == Kind.FRACTION
                        && end < source.length()
                        && source.charAt(end) >= '1'
                        && source.charAt(end) <= '9';
                int width = hasDigit ? source.charAt(end++) - '0' : token.width();
                elements.add(new Element(
                        token.kind(),
                        token.kind() == Kind.TEXT ? token.spelling() : source.substring(at, end),
                        width,
                        padded));
                return end;
            }
        }
        throw invalid(source, "it has no meaning from '" + source.substring(at) + "' on");
    }

    private static SkepException invalid(String source, String reason) {
        return new SkepException(
                ErrorCode.WRONG_ARGUMENTS,
                "'" + source + "' cannot be the FORMAT: " + reason,
                "An example is 'YYYY-MM-DD HH24:MI:SS'; other text goes in double quotes.");
    }
}
