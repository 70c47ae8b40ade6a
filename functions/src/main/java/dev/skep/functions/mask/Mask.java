package dev.skep.functions.mask;

import dev.skep.core.type.CharType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.row.Value;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What one call of a masking function replaces, and with what.
final class Mask {
    private static final int KEEP = -1;

    private final String name;
    private final Map<Integer, Object> options;
    private final int firstOption;
    private final int count;
    private final int upper;
    private final int lower;
    private final int digit;
    private final int other;

    Mask(BoundFunction function) {
        name = function.name();
        options = function.constants();
        firstOption = name.equals("mask") ? 1 : 2;
        count = options.get(1) instanceof Long given ? Math.clamp(given, 0, Integer.MAX_VALUE) : 4;
        upper = option(0, 'X');
        lower = option(1, 'x');
        digit = option(2, 'n');
        other = option(3, KEEP);
    }

    @Nullable
    Object apply(Value value) {
        if (Types.isText(value.type())) {
            String text = value.asBytes().toString();
            // The padding of a CHAR counts, as in Hive.
            return value.type() instanceof CharType(int length)
                    ? ofText(text + " ".repeat(length - text.codePointCount(0, text.length())))
                            .replaceFirst(" ++$", "")
                    : ofText(text);
        }
        if (Types.isInteger(value.type())) {
            long masked = ofInteger(value.asLong());
            return switch (value.type()) {
                case PrimitiveType.TINYINT -> (long) (byte) masked;
                case PrimitiveType.SMALLINT -> (long) (short) masked;
                case PrimitiveType.INT -> (long) (int) masked;
                default -> masked;
            };
        }
        return value.toObject() instanceof LocalDate date ? ofDate(date) : null;
    }

    private String ofText(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            int replacement = switch (Character.getType(characters[i])) {
                case Character.UPPERCASE_LETTER -> upper;
                case Character.LOWERCASE_LETTER -> lower;
                case Character.DECIMAL_DIGIT_NUMBER -> digit;
                default -> other;
            };
            if (replacement != KEEP && covers(i, characters.length)) {
                characters[i] = (char) replacement;
            }
        }
        return new String(characters);
    }

    private long ofInteger(long number) {
        int replacement = option(4, 1);
        String digits = Long.toUnsignedString(Math.abs(number));
        long masked = 0;
        for (int i = 0; i < digits.length(); i++) {
            masked = 10 * masked
                    + (!covers(i, digits.length())
                            ? digits.charAt(i) - '0'
                            : replacement < 0 || replacement > 9 ? 1 : replacement);
        }
        return number < 0 ? -masked : masked;
    }

    /// As in Hive, the month counts from 0.
    private LocalDate ofDate(LocalDate date) {
        int day = option(5, 1);
        int month = option(6, 0);
        int year = option(7, 0);
        return LocalDate.of(
                        year == KEEP ? date.getYear() : Math.clamp(year, 0, 9999),
                        month == KEEP ? date.getMonthValue() : month < 0 || month > 11 ? 1 : month + 1,
                        1)
                .plusDays((day == KEEP ? date.getDayOfMonth() : day < 1 || day > 31 ? 1 : day) - 1L);
    }

    private boolean covers(int position, int length) {
        return switch (name) {
            case "mask_first_n" -> position < count;
            case "mask_last_n" -> position >= length - count;
            case "mask_show_first_n" -> position >= count;
            case "mask_show_last_n" -> position < length - count;
            default -> true;
        };
    }

    /// A number as it is, or text as its first character; in the places of numbers, text is read as one.
    private int option(int index, int otherwise) {
        return switch (options.get(firstOption + index)) {
            case Long number -> number.intValue();
            case String text when index >= 4 && text.matches("-?\\d{1,9}") -> Integer.parseInt(text);
            case String text when index < 4 && !text.isEmpty() -> text.charAt(0);
            case null, default -> otherwise;
        };
    }
}
