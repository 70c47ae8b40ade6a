package dev.skep.functions.math;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Coercions;
import dev.skep.functions.Integers;
import dev.skep.functions.Kernel;
import dev.skep.functions.Operand;
import dev.skep.functions.Overflow;
import dev.skep.functions.decimal.DecimalResults;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.decimal.SmallDecimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Rounds numbers of any type to a number of digits.
final class Rounder implements Kernel {
    /// Beyond this many digits, on either side of the point, no number has any.
    private static final int MOST_DIGITS = 400;

    private static final Operand NO_DIGITS = new Operand(new LongVector(1, new long[1], null), 0);

    private final BoundFunction function;
    private final RoundingMode mode;
    private final Int128 value = new Int128();

    Rounder(BoundFunction function, RoundingMode mode) {
        this.function = function;
        this.mode = mode;
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        FlatVector numbers = arguments[0].flatten(scratch);
        Operand digits = arguments.length == 2 ? Operand.of(arguments[1], scratch) : NO_DIGITS;
        boolean[] nulls = Slots.either(numbers.nulls(), digits.nulls(), size, scratch);
        if (numbers instanceof DoubleVector doubles) {
            return function.resultType() == PrimitiveType.BIGINT
                    ? new LongVector(size, toWhole(doubles.values(), size, scratch), nulls)
                    : new DoubleVector(size, roundDoubles(doubles.values(), digits, size, scratch), nulls);
        }
        return roundExact(numbers.withNulls(nulls), digits, size, scratch);
    }

    private long[] toWhole(double[] numbers, int size, Scratch scratch) {
        long[] out = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            out[i] = (long) (mode == RoundingMode.FLOOR ? Math.floor(numbers[i]) : Math.ceil(numbers[i]));
        }
        return out;
    }

    private double[] roundDoubles(double[] numbers, Operand digits, int size, Scratch scratch) {
        boolean single = function.resultType() == PrimitiveType.FLOAT;
        double[] out = scratch.doubles(size);
        for (int i = 0; i < size; i++) {
            double rounded = round(numbers[i], digits(digits, i));
            out[i] = single ? (float) rounded : rounded;
        }
        return out;
    }

    private double round(double number, int digits) {
        if (value.setRounded(number, digits, mode)) {
            return value.toDouble(digits);
        }
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).setScale(digits, mode).doubleValue()
                : number;
    }

    private Vector roundExact(FlatVector numbers, Operand digits, int size, Scratch scratch) {
        Type type = function.resultType();
        int scale = Coercions.asDecimal(function.parameterTypes().getFirst()).scale();
        DecimalType room =
                type instanceof DecimalType decimal ? decimal : new DecimalType(DecimalType.MAX_PRECISION, 0);
        if (room == type
                && digits.isConstant()
                && digits(digits, 0) == room.scale()
                && SmallDecimals.round(numbers, scale - room.scale(), mode, room.precision(), scratch)
                        instanceof LongVector rounded) {
            return rounded;
        }
        DecimalResults results = new DecimalResults(room, size, numbers.nulls(), scratch);
        int bits = Integers.bits(type);
        for (int i = 0; i < size; i++) {
            int kept = Math.min(digits(digits, i), scale);
            value.set(numbers, i).round(scale - kept, mode);
            boolean fits = value.shift(room.scale() - kept) && value.fits(room.precision());
            if (room != type) {
                long wrapped = Integers.wrap(value.low(), bits);
                fits = value.isLong() && wrapped == value.low();
                value.set(wrapped);
            }
            if (!fits && function.canFail() && !numbers.isNull(i)) {
                String number = value.set(numbers, i).toBigDecimal(scale).toPlainString();
                throw Overflow.error(function.name() + "(" + number + ", " + digits.low(i) + ")", type);
            }
            results.put(i, value, fits || room != type);
        }
        return results.build();
    }

    private static int digits(Operand digits, int row) {
        return Math.clamp(digits.low(row), -MOST_DIGITS, MOST_DIGITS);
    }
}
