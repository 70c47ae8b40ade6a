package dev.skep.functions.decimal;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.LongVector;
import java.math.BigDecimal;

/// Powers of ten, and arithmetic on unscaled values that fit a `long`.
public final class Decimals {
    public static final long NO_QUOTIENT = Long.MIN_VALUE;

    private static final long[] POWERS = new long[DecimalType.MAX_LONG_PRECISION + 1];

    /// Every one of these is exact.
    private static final double[] DOUBLE_POWERS = new double[23];

    static {
        for (int i = 0; i < DOUBLE_POWERS.length; i++) {
            DOUBLE_POWERS[i] = i == 0 ? 1 : DOUBLE_POWERS[i - 1] * 10;
        }
        for (int i = 0; i < POWERS.length; i++) {
            POWERS[i] = i == 0 ? 1 : POWERS[i - 1] * 10;
        }
    }

    private Decimals() {}

    /// For an exponent of at most 18.
    public static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /// The most bits that multiplying by `10^digits` adds to a value.
    public static int bitsOfDigits(int digits) {
        return (digits * 3322 + 999) / 1000;
    }

    /// Whether every value of `bits` bits has at most `precision` digits.
    public static boolean bitsFit(int bits, int precision) {
        return precision > DecimalType.MAX_LONG_PRECISION || bits < 63 && 1L << bits < POWERS[precision];
    }

    /// The quotient, with halves rounded away from zero.
    public static long divideRounding(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long remainder = Math.abs(dividend - quotient * divisor);
        return remainder >= Math.abs(divisor) - remainder ? quotient + ((dividend ^ divisor) >> 63 | 1) : quotient;
    }

    /// `dividend * power / divisor` with halves rounded away from zero, or [#NO_QUOTIENT] for a divisor of zero or of
    /// more than 40 bits and for a quotient of more than 62.
    ///
    /// It corrects a floating-point quotient by its remainder, which is small enough to be exact in wrapping
    /// arithmetic.
    public static long smallQuotient(long dividend, long power, long divisor) {
        long magnitude = Math.abs(divisor);
        double estimate = Math.abs((double) dividend) * (double) power / (double) magnitude;
        long remainder = Math.abs(dividend) * power - ((long) estimate) * magnitude;
        long quotient =
                (long) estimate + (long) Math.floor((double) (2 * remainder + magnitude) / (double) (2 * magnitude));
        long sign = (dividend ^ divisor) >> 63;
        return magnitude >>> 40 == 0 && estimate < 0x1p62 ? (quotient ^ sign) - sign : NO_QUOTIENT;
    }

    /// The nearest `double`.
    public static double toDouble(long unscaled, int scale) {
        return LongVector.bitsOf(unscaled) <= 53 && scale >= 0 && scale < DOUBLE_POWERS.length
                ? unscaled / DOUBLE_POWERS[scale]
                : BigDecimal.valueOf(unscaled, scale).doubleValue();
    }
}
