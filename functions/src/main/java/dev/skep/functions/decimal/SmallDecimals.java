package dev.skep.functions.decimal;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Rounds whole vectors of decimals that are small enough for floating-point division to be exact, which is several
/// times faster than integer division.
public final class SmallDecimals {
    /// Within these limits no quotient is rounded onto or across a whole number or a half.
    private static final int MOST_BITS = 50;

    private static final int MOST_DIGITS = 14;

    private SmallDecimals() {}

    /// The values without their last `digits` digits; null unless they are small and the results fit `precision`.
    public static @Nullable LongVector round(
            FlatVector values, int digits, RoundingMode mode, int precision, Scratch scratch) {
        if (!(values instanceof LongVector longs) || digits < 1 || digits > MOST_DIGITS) {
            return null;
        }
        int bits = longs.measureBits();
        long power = Decimals.powerOfTen(digits);
        long largest = (1L << Math.min(bits, MOST_BITS)) / power + 1;
        if (bits > MOST_BITS
                || (precision <= DecimalType.MAX_LONG_PRECISION && largest >= Decimals.powerOfTen(precision))) {
            return null;
        }
        int size = longs.size();
        double[] quotients = scratch.doubles(size);
        for (int i = 0; i < size; i++) {
            quotients[i] = (double) longs.values()[i] / (double) power;
        }
        return new LongVector(size, toWhole(quotients, mode, size, scratch), longs.nulls(), LongVector.bitsOf(largest));
    }

    private static long[] toWhole(double[] values, RoundingMode mode, int size, Scratch scratch) {
        long[] out = scratch.longs(size);
        if (mode == RoundingMode.HALF_UP) {
            for (int i = 0; i < size; i++) {
                out[i] = (long) (values[i] + Math.copySign(0.5, values[i]));
            }
            return out;
        }
        for (int i = 0; i < size; i++) {
            double value = values[i];
            out[i] = (long)
                    (mode == RoundingMode.FLOOR
                            ? Math.floor(value)
                            : mode == RoundingMode.CEILING
                                    ? Math.ceil(value)
                                    : mode == RoundingMode.HALF_EVEN ? Math.rint(value) : value);
        }
        return out;
    }
}
