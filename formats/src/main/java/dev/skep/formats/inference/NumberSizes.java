package dev.skep.formats.inference;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;

/// Chooses a type that holds every number seen without losing a digit.
public final class NumberSizes {
    /// A double that is printed in full has this many.
    private static final int DOUBLE_DIGITS = 17;
    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final int MOST_DECIMAL_DIGITS = 38;

    private int wholeDigits;
    private int scale;
    private int significantDigits;
    private boolean approximate;
    private boolean beyondLong;

    /// @param text a number whose digits may be grouped
    public void add(String text, char decimalMark) {
        int whole = 0;
        int fraction = -1;
        int significant = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == decimalMark) {
                fraction = 0;
            } else if (Character.isLetter(next)) {
                approximate = true;
                return;
            } else if (next >= '0' && next <= '9') {
                whole += fraction < 0 ? 1 : 0;
                fraction += fraction < 0 ? 0 : 1;
                significant += significant > 0 || next != '0' ? 1 : 0;
            }
        }
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, fraction);
        significantDigits = Math.max(significantDigits, significant);
        beyondLong |= whole > 19
                || (whole == 19 && text.replaceAll("[^0-9]", "").compareTo(Long.toString(Long.MAX_VALUE)) > 0);
    }

    public Type type() {
        if (!approximate && scale == 0 && !beyondLong) {
            return PrimitiveType.BIGINT;
        }
        if (approximate || (significantDigits <= DOUBLE_DIGITS && wholeDigits <= EXACT_DOUBLE_DIGITS)) {
            return PrimitiveType.DOUBLE;
        }
        return wholeDigits + scale <= MOST_DECIMAL_DIGITS
                ? new DecimalType(MOST_DECIMAL_DIGITS, scale)
                : PrimitiveType.STRING;
    }
}
