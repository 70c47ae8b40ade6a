package dev.skep.functions.decimal;

import dev.skep.core.type.DecimalType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// A mutable signed integer of 128 bits: the working value of decimal arithmetic. Reuse one for all rows.
///
/// A method that returns `boolean` returns false when the result does not fit, and then leaves any value. Rounding
/// takes halves away from zero.
public final class Int128 {
    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;
    private static final long[] POWER_HIGH = new long[DecimalType.MAX_PRECISION + 1];
    private static final long[] POWER_LOW = new long[DecimalType.MAX_PRECISION + 1];

    static {
        POWER_LOW[0] = 1;
        for (int i = 1; i < POWER_LOW.length; i++) {
            POWER_HIGH[i] = POWER_HIGH[i - 1] * 10 + Math.unsignedMultiplyHigh(POWER_LOW[i - 1], 10);
            POWER_LOW[i] = POWER_LOW[i - 1] * 10;
        }
    }

    private long high;
    private long low;

    /// What adding two lower words carries into the upper word, without a branch.
    public static long carry(long firstLow, long secondLow) {
        return ((firstLow & secondLow) | ((firstLow | secondLow) & ~(firstLow + secondLow))) >>> 63;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public Int128 set(long highWord, long lowWord) {
        high = highWord;
        low = lowWord;
        return this;
    }

    public Int128 set(long value) {
        return set(value >> 63, value);
    }

    /// Takes a row of a long or a wide vector.
    public Int128 set(FlatVector vector, int row) {
        return set(Ordering.high(vector, row), Ordering.low(vector, row));
    }

    public boolean set(BigInteger value) {
        set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
        return value.bitLength() < 128;
    }

    /// Becomes `value * 10^scale`, rounded to an integer by `mode`. It rounds the digits that `value` prints with.
    public boolean setRounded(double value, int scale, RoundingMode mode) {
        if (Math.abs(scale) <= LONG_DIGITS) {
            double power = (double) Decimals.powerOfTen(Math.abs(scale));
            double scaled = scale >= 0 ? value * power : value / power;
            double nearest = Math.rint(scaled);
            double distance = Math.abs(scaled - nearest);
            // Printing and scaling are off by a few units in the last place, which matter only near a boundary.
            double error = 4 * Math.ulp(scaled);
            boolean toNearest = mode == RoundingMode.HALF_UP || mode == RoundingMode.HALF_EVEN;
            if (toNearest ? distance < 0.5 - error : mode == RoundingMode.DOWN && distance > error) {
                set((long) (toNearest ? nearest : scaled));
                return true;
            }
        }
        return Double.isFinite(value)
                && set(BigDecimal.valueOf(value).setScale(scale, mode).unscaledValue());
    }

    public boolean isLong() {
        return high == low >> 63;
    }

    public int signum() {
        return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
    }

    /// Whether this has at most `precision` digits.
    public boolean fits(int precision) {
        long magnitudeHigh = high < 0 ? negatedHigh(high, low) : high;
        long magnitudeLow = high < 0 ? -low : low;
        return magnitudeHigh >= 0
                && Ordering.compareWide(magnitudeHigh, magnitudeLow, POWER_HIGH[precision], POWER_LOW[precision]) < 0;
    }

    public void negate() {
        set(negatedHigh(high, low), -low);
    }

    public boolean add(long otherHigh, long otherLow) {
        long before = high;
        set(high + otherHigh + carry(low, otherLow), low + otherLow);
        return ((before ^ high) & (otherHigh ^ high)) >= 0;
    }

    public boolean multiply(long otherHigh, long otherLow) {
        if (isLong() && otherHigh == otherLow >> 63) {
            set(Math.multiplyHigh(low, otherLow), low * otherLow);
            return true;
        }
        boolean negative = (high ^ otherHigh) < 0;
        makePositive();
        long factorHigh = otherHigh < 0 ? negatedHigh(otherHigh, otherLow) : otherHigh;
        long factorLow = otherHigh < 0 ? -otherLow : otherLow;
        // If both upper words are in use the product overflows, so there is at most one cross term.
        boolean bothWide = high != 0 && factorHigh != 0;
        long upper = high | factorHigh;
        long lower = high != 0 ? factorLow : low;
        long cross = upper * lower;
        long carried = Math.unsignedMultiplyHigh(low, factorLow);
        set(cross + carried, low * factorLow);
        boolean fits = !bothWide && Math.unsignedMultiplyHigh(upper, lower) == 0 && (cross | carried | high) >= 0;
        negateIf(negative);
        return fits;
    }

    /// Multiplies by `10^digits`, rounding if `digits` is negative.
    public boolean shift(int digits) {
        if (digits < 0) {
            round(-digits, RoundingMode.HALF_UP);
            return true;
        }
        return digits == 0
                || signum() == 0
                || digits < POWER_LOW.length && multiply(POWER_HIGH[digits], POWER_LOW[digits]);
    }

    /// Divides by a positive number, rounding.
    public void divide(long divisor) {
        if (isLong()) {
            set(Decimals.divideRounding(low, divisor));
            return;
        }
        boolean negative = makePositive();
        long remainder = divideMagnitude(divisor);
        if (remainder >= divisor - remainder) {
            add(0, 1);
        }
        negateIf(negative);
    }

    /// Becomes `this * 10^digits / divisor`, rounded once. The divisor is not zero, and `digits` is not negative.
    public boolean shiftAndDivide(int digits, long divisorHigh, long divisorLow) {
        if (isLong() && divisorHigh == divisorLow >> 63 && digits <= LONG_DIGITS) {
            long quotient = Decimals.smallQuotient(low, Decimals.powerOfTen(digits), divisorLow);
            if (quotient != Decimals.NO_QUOTIENT) {
                set(quotient);
                return true;
            }
        }
        long dividendHigh = high;
        long dividendLow = low;
        if (divisorHigh == divisorLow >> 63 && divisorLow != Long.MIN_VALUE && shift(digits)) {
            divide(Math.abs(divisorLow));
            negateIf(divisorLow < 0);
            return true;
        }
        BigDecimal dividend = new BigDecimal(Values.toBigInteger(dividendHigh, dividendLow), -digits);
        BigDecimal divisor = new BigDecimal(Values.toBigInteger(divisorHigh, divisorLow));
        return set(dividend.divide(divisor, 0, RoundingMode.HALF_UP).unscaledValue());
    }

    /// Drops the last `digits` digits, rounding by `mode`.
    public void round(int digits, RoundingMode mode) {
        if (digits == 0) {
            return;
        }
        boolean negative = makePositive();
        boolean more = truncate(digits - 1);
        // Twice the first dropped digit, plus one if more follows: an exact half is 10.
        long dropped = 2 * divideMagnitude(10) + (more ? 1 : 0);
        long mostRoundedDown = switch (mode) {
            case HALF_UP -> 9;
            case HALF_EVEN -> 10 - (low & 1);
            case FLOOR -> negative ? 0 : 20;
            case CEILING -> negative ? 20 : 0;
            case DOWN -> 20;
            default -> throw new IllegalArgumentException(mode.name());
        };
        add(0, (mostRoundedDown - dropped) >>> 63);
        negateIf(negative);
    }

    /// Drops the last `digits` digits without rounding, and tells whether any of them was not zero.
    public boolean truncate(int digits) {
        boolean negative = makePositive();
        long dropped = 0;
        for (int remaining = digits; remaining > 0; remaining -= LONG_DIGITS) {
            dropped |= divideMagnitude(Decimals.powerOfTen(Math.min(remaining, LONG_DIGITS)));
        }
        negateIf(negative);
        return dropped != 0;
    }

    public double toDouble(int scale) {
        return isLong() ? Decimals.toDouble(low, scale) : toBigDecimal(scale).doubleValue();
    }

    public BigDecimal toBigDecimal(int scale) {
        return isLong() ? BigDecimal.valueOf(low, scale) : new BigDecimal(Values.toBigInteger(high, low), scale);
    }

    /// Appends this to the builder of a DECIMAL type that it fits.
    public void appendTo(VectorBuilder out) {
        if (out instanceof WideBuilder wide) {
            wide.appendWide(high, low);
        } else {
            ((LongBuilder) out).appendLong(low);
        }
    }

    private static long negatedHigh(long highWord, long lowWord) {
        return lowWord == 0 ? -highWord : ~highWord;
    }

    private boolean makePositive() {
        boolean negative = high < 0;
        negateIf(negative);
        return negative;
    }

    private void negateIf(boolean wanted) {
        if (wanted) {
            negate();
        }
    }

    /// Divides this, taken as unsigned, by a positive number and returns the remainder.
    private long divideMagnitude(long divisor) {
        if (high == 0 && low >= 0) {
            long rest = low % divisor;
            low /= divisor;
            return rest;
        }
        long carried = Long.remainderUnsigned(high, divisor);
        long quotient = carried == 0 ? Long.divideUnsigned(low, divisor) : divideTwoWords(carried, low, divisor);
        long remainder = low - quotient * divisor;
        set(Long.divideUnsigned(high, divisor), quotient);
        return remainder;
    }

    /// Knuth's algorithm D with digits of 32 bits, for `upper < divisor`.
    private static long divideTwoWords(long upper, long lower, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normalized = divisor << shift;
        long top = upper << shift | lower >>> (Long.SIZE - shift);
        long rest = lower << shift;
        long first = quotientDigit(top, rest >>> 32, normalized);
        long second = quotientDigit((top << 32 | rest >>> 32) - first * normalized, rest & 0xFFFFFFFFL, normalized);
        return first << 32 | second;
    }

    private static long quotientDigit(long top, long nextDigit, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(top, leading);
        long remainder = top - digit * leading;
        while (remainder >>> 32 == 0
                && (digit >>> 32 != 0
                        || Long.compareUnsigned(digit * (divisor & 0xFFFFFFFFL), remainder << 32 | nextDigit) > 0)) {
            digit--;
            remainder += leading;
        }
        return digit;
    }
}
