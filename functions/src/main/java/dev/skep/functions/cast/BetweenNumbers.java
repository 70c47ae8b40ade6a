package dev.skep.functions.cast;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.functions.Coercions;
import dev.skep.functions.Integers;
import dev.skep.functions.NullMask;
import dev.skep.functions.decimal.DecimalResults;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.decimal.SmallDecimals;
import java.math.RoundingMode;

/// Casts among the numeric types and BOOLEAN. Integers are treated as decimals of scale 0.
///
/// @param wraps whether a value that is too large for an integer type wraps around, where Hive's does
record BetweenNumbers(Type from, Type to, boolean wraps) implements Conversion {
    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        if (to == PrimitiveType.BOOLEAN) {
            return toBoolean(values, scratch);
        }
        if (Types.isFloatingPoint(to)) {
            return toFloatingPoint(values, scratch);
        }
        if (values instanceof DoubleVector doubles) {
            return to instanceof DecimalType decimal
                    ? doublesToDecimal(doubles, decimal, scratch)
                    : doublesToInteger(doubles, scratch);
        }
        return to instanceof DecimalType decimal ? toDecimal(values, decimal, scratch) : toInteger(values, scratch);
    }

    private int sourceScale() {
        return Coercions.asDecimal(from).scale();
    }

    private static FlatVector toBoolean(FlatVector values, Scratch scratch) {
        long[] out = scratch.longs(values.size());
        for (int i = 0; i < values.size(); i++) {
            boolean zero = values instanceof DoubleVector doubles
                    ? doubles.values()[i] == 0
                    : (Ordering.high(values, i) | Ordering.low(values, i)) == 0;
            out[i] = zero ? 0 : 1;
        }
        return new LongVector(values.size(), out, values.nulls(), 1);
    }

    private FlatVector toFloatingPoint(FlatVector values, Scratch scratch) {
        if (from == PrimitiveType.FLOAT) {
            return values;
        }
        int size = values.size();
        int scale = sourceScale();
        double[] out = scratch.doubles(size);
        if (values instanceof DoubleVector doubles) {
            System.arraycopy(doubles.values(), 0, out, 0, size);
        } else if (values instanceof LongVector longs
                && scale <= DecimalType.MAX_LONG_PRECISION
                && (scale == 0 || longs.measureBits() <= 53)) {
            divide(longs.values(), (double) Decimals.powerOfTen(scale), size, out);
        } else {
            Int128 value = new Int128();
            for (int i = 0; i < size; i++) {
                out[i] = value.set(values, i).toDouble(scale);
            }
        }
        for (int i = 0; to == PrimitiveType.FLOAT && i < size; i++) {
            out[i] = (float) out[i];
        }
        return new DoubleVector(size, out, values.nulls());
    }

    private static void divide(long[] values, double divisor, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = values[i] / divisor;
        }
    }

    private FlatVector toInteger(FlatVector values, Scratch scratch) {
        int size = values.size();
        int room = Integers.bits(to);
        int scale = sourceScale();
        if (values instanceof LongVector longs
                && scale == 0
                && (Integers.bits(from) <= room || longs.measureBits() <= room)) {
            return values;
        }
        boolean wrapping = wraps && (to == PrimitiveType.BIGINT || !(from instanceof DecimalType));
        NullMask nulls = new NullMask(values.nulls(), size, scratch);
        long[] out = scratch.longs(size);
        Int128 value = new Int128();
        for (int i = 0; i < size; i++) {
            value.set(values, i).truncate(scale);
            out[i] = Integers.wrap(value.low(), room);
            if (!wrapping && (out[i] != value.low() || !value.isLong())) {
                nulls.add(i);
            }
        }
        return new LongVector(size, out, nulls.array());
    }

    private FlatVector doublesToInteger(DoubleVector doubles, Scratch scratch) {
        int size = doubles.size();
        int room = Integers.bits(to);
        double limit = Math.scalb(1.0, room);
        NullMask nulls = new NullMask(doubles.nulls(), size, scratch);
        long[] out = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            double value = doubles.values()[i];
            out[i] = to == PrimitiveType.BIGINT ? (long) value : Integers.wrap((int) value, room);
            if (!wraps && !(value < limit && Math.ceil(value) >= -limit)) {
                nulls.add(i);
            }
        }
        return new LongVector(size, out, nulls.array());
    }

    private FlatVector toDecimal(FlatVector values, DecimalType type, Scratch scratch) {
        int size = values.size();
        int digits = type.scale() - sourceScale();
        boolean alwaysFits = Coercions.asDecimal(from).precision() + digits <= type.precision();
        if (digits == 0 && alwaysFits) {
            return values;
        }
        if (values instanceof LongVector longs && digits >= 0) {
            int bits = longs.measureBits() + Decimals.bitsOfDigits(digits);
            if (bits < 63 && (alwaysFits || Decimals.bitsFit(bits, type.precision()))) {
                long[] source = longs.values();
                long factor = Decimals.powerOfTen(digits);
                long[] out = scratch.longs(size);
                for (int i = 0; i < size; i++) {
                    out[i] = source[i] * factor;
                }
                return new LongVector(size, out, longs.nulls(), bits);
            }
        }
        if (SmallDecimals.round(values, -digits, RoundingMode.HALF_UP, type.precision(), scratch)
                instanceof LongVector rounded) {
            return rounded;
        }
        DecimalResults results = new DecimalResults(type, size, values.nulls(), scratch);
        Int128 value = new Int128();
        for (int i = 0; i < size; i++) {
            results.put(i, value, value.set(values, i).shift(digits));
        }
        return results.build();
    }

    /// Rounds the digits that the value prints with, as Hive does: 1.005 becomes 1.01, though its bits lie below that.
    private FlatVector doublesToDecimal(DoubleVector doubles, DecimalType type, Scratch scratch) {
        DecimalResults results = new DecimalResults(type, doubles.size(), doubles.nulls(), scratch);
        Int128 value = new Int128();
        for (int i = 0; i < doubles.size(); i++) {
            double real = doubles.values()[i];
            double printed = from == PrimitiveType.FLOAT ? Double.parseDouble(Float.toString((float) real)) : real;
            results.put(i, value, value.setRounded(printed, type.scale(), RoundingMode.HALF_UP));
        }
        return results.build();
    }
}
