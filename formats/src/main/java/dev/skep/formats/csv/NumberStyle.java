package dev.skep.formats.csv;

import java.util.List;
import java.util.stream.Stream;

/// One way to write numbers.
///
/// @param thousandsMark empty if digits are not grouped
record NumberStyle(char decimalMark, String thousandsMark) {
    /// The plainest first.
    static final List<NumberStyle> KNOWN = Stream.of("", ",", ".", " ", "'", "\u00A0", "\u202F")
            .flatMap(thousands -> Stream.of(new NumberStyle('.', thousands), new NumberStyle(',', thousands)))
            .filter(style -> style.thousandsMark.indexOf(style.decimalMark) < 0)
            .toList();

    /// Whether the text is a number, and not a code such as 007 or +4930123456.
    boolean fits(String text) {
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int end = endOfDigits(text, start);
        int leading = end - start;
        if ((leading > 1 && text.charAt(start) == '0') || (text.startsWith("+") && leading > 6)) {
            return false;
        }
        boolean groupable = !thousandsMark.isEmpty() && leading >= 1 && leading <= 3 && text.charAt(start) != '0';
        while (groupable && text.startsWith(thousandsMark, end) && endOfDigits(text, end + 1) == end + 4) {
            end += 4;
        }
        boolean hasFraction =
                end < text.length() && text.charAt(end) == decimalMark && endOfDigits(text, end + 1) > end + 1;
        end = hasFraction ? endOfDigits(text, end + 1) : end;
        return end > start && (end == text.length() || isExponent(text, end, hasFraction));
    }

    /// 12E3 may well be a code, but 1.2E3 and 12e-3 are not.
    private static boolean isExponent(String text, int from, boolean afterFraction) {
        boolean signed = text.startsWith("-", from + 1) || text.startsWith("+", from + 1);
        int digits = from + (signed ? 2 : 1);
        return (text.charAt(from) | ' ') == 'e'
                && (signed || afterFraction)
                && digits < text.length()
                && endOfDigits(text, digits) == text.length();
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
