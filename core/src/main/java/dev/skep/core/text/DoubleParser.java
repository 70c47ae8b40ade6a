package dev.skep.core.text;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Reads what `Double.parseDouble` reads, with the same result, but without allocating for ordinary numbers.
final class DoubleParser {
    private static final int MOST_DIGITS = 18;
    private static final int LARGEST_EXPONENT = 64;
    private static final double[] EXACT_POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /// The leading 64 bits of each power of ten, rounded down. Made on first use.
    private static final class Powers {
        static final long[] SIGNIFICANDS = new long[2 * LARGEST_EXPONENT + 1];
        static final int[] EXPONENTS = new int[SIGNIFICANDS.length];

        static {
            int headroom = 512;
            for (int i = 0; i < SIGNIFICANDS.length; i++) {
                BigInteger power =
                        BigInteger.TEN.pow(i).shiftLeft(headroom).divide(BigInteger.TEN.pow(LARGEST_EXPONENT));
                int dropped = power.bitLength() - Long.SIZE;
                SIGNIFICANDS[i] = power.shiftRight(dropped).longValue();
                EXPONENTS[i] = dropped - headroom;
            }
        }

        private Powers() {}
    }

    private DoubleParser() {}

    /// The value of plain digits with an optional sign, point and exponent; NaN for whatever needs [#parseAny].
    static double parseOrdinary(byte[] bytes, int from, int to) {
        int position = from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
        int first = position;
        int point = -1;
        long digits = 0;
        int significant = 0;
        for (; position < to; position++) {
            int digit = bytes[position] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
                significant += digits == 0 && significant == 0 ? 0 : 1;
            } else if (bytes[position] == '.' && point < 0) {
                point = position;
            } else {
                break;
            }
        }
        if (significant > MOST_DIGITS || position - first == (point < 0 ? 0 : 1)) {
            return Double.NaN;
        }
        long exponent = point < 0 ? 0 : point + 1 - position;
        if (position < to) {
            int written = ValueParser.exponent(bytes, position, to);
            if (written == ValueParser.NO_EXPONENT) {
                return Double.NaN;
            }
            exponent += written;
        }
        double magnitude = Math.abs(exponent) > LARGEST_EXPONENT ? Double.NaN : scale(digits, (int) exponent);
        return bytes[from] == '-' ? -magnitude : magnitude;
    }

    /// Null if the text is not a number.
    static @Nullable Double parseAny(byte[] bytes, int from, int to, boolean single) {
        int start = Texts.trimStart(bytes, from, to);
        int end = Texts.trimEnd(bytes, start, to);
        if (start == end || "+-.0123456789NI".indexOf(bytes[start]) < 0) {
            return null;
        }
        String text = new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
        try {
            return single ? (double) Float.parseFloat(text) : Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /// Whether rounding `value` to a float must give what rounding its decimal text would.
    static boolean roundsSafelyToFloat(double value) {
        boolean halfway = (Double.doubleToRawLongBits(value) & 0x1FFF_FFFF) == 0x1000_0000;
        return value == 0 || (!halfway && Math.abs(value) >= Float.MIN_NORMAL);
    }

    /// `digits * 10^exponent` by Clinger's exact path or by one step of Eisel and Lemire's; NaN if too close to call.
    private static double scale(long digits, int exponent) {
        if (digits < 1L << 53 && Math.abs(exponent) < EXACT_POWERS.length) {
            return exponent < 0 ? (double) digits / EXACT_POWERS[-exponent] : (double) digits * EXACT_POWERS[exponent];
        }
        if (digits == 0) {
            return 0;
        }
        int shift = Long.numberOfLeadingZeros(digits);
        long product = Math.unsignedMultiplyHigh(digits << shift, Powers.SIGNIFICANDS[exponent + LARGEST_EXPONENT]);
        int dropped = product < 0 ? 11 : 10;
        long rest = product & ((1L << dropped) - 1);
        long half = 1L << (dropped - 1);
        if (rest == half || rest == half - 1) {
            return Double.NaN;
        }
        long rounded = (product >>> dropped) + (rest > half ? 1 : 0);
        return Math.scalb(
                (double) rounded, Powers.EXPONENTS[exponent + LARGEST_EXPONENT] + Long.SIZE + dropped - shift);
    }
}
