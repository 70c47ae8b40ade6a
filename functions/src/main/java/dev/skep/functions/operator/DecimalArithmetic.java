package dev.skep.functions.operator;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;
import dev.skep.functions.Overflow;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.decimal.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Exact arithmetic on decimals, in the cheapest way that is safe: unchecked on one or two longs when the magnitudes in
/// a batch prove that every result fits, otherwise row by row in 128 bits, and with `BigDecimal` for a row whose
/// intermediate value is wider still.
final class DecimalArithmetic implements Kernel {
    private final Operation operation;
    private final DecimalType leftType;
    private final DecimalType rightType;
    private final DecimalType type;
    private final boolean failsOnOverflow;

    /// The scale of the result before it is rounded to its type.
    private final int exactScale;

    /// The digits by which each operand is shifted before the operation.
    private final int leftShift;

    private final int rightShift;
    private final Int128 result = new Int128();
    private final Int128 other = new Int128();

    DecimalArithmetic(
            Operation operation,
            DecimalType leftType,
            DecimalType rightType,
            DecimalType type,
            boolean failsOnOverflow) {
        this.operation = operation;
        this.leftType = leftType;
        this.rightType = rightType;
        this.type = type;
        this.failsOnOverflow = failsOnOverflow;
        if (operation == Operation.MULTIPLY) {
            exactScale = leftType.scale() + rightType.scale();
            leftShift = 0;
            rightShift = 0;
        } else if (operation == Operation.DIVIDE) {
            exactScale = type.scale();
            leftShift = exactScale + rightType.scale() - leftType.scale();
            rightShift = 0;
        } else {
            exactScale = Math.max(leftType.scale(), rightType.scale());
            leftShift = exactScale - leftType.scale();
            rightShift = exactScale - rightType.scale();
        }
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Operand a = Operand.of(arguments[0], scratch);
        Operand b = Operand.of(arguments[1], scratch);
        NullMask nulls = NullMask.ofEither(a, b, size, scratch);
        int bits = resultBits(a.bits(), b.bits());
        if (bits > 63) {
            bits = resultBits(a.measuredBits(), b.measuredBits());
        }
        if (bits > 63 && fitsTwoWords(a, b)) {
            WideVector left = WideLoops.shift(a, leftShift, size, scratch);
            WideVector right = WideLoops.shift(b, rightShift, size, scratch);
            return WideLoops.apply(operation, left, right, size, scratch)
                    .withNulls(nulls.array())
                    .narrowed();
        }
        if (operation.divides() || bits > 63) {
            return applyWide(a, b, nulls, size, scratch);
        }
        long[] out = LongLoops.apply(
                operation,
                LongLoops.shift(a, leftShift, size, scratch),
                LongLoops.shift(b, rightShift, size, scratch),
                size,
                scratch);
        // Only a type of 38 digits loses scale or can overflow, and every long fits one.
        for (int i = 0; exactScale > type.scale() && i < size; i++) {
            result.set(out[i]).shift(type.scale() - exactScale);
            out[i] = result.low();
        }
        return new LongVector(size, out, nulls.array(), bits);
    }

    private boolean fitsTwoWords(Operand a, Operand b) {
        return !operation.divides()
                && exactScale == type.scale()
                && Math.max(leftShift, rightShift) <= DecimalType.MAX_LONG_PRECISION
                && resultBits(WideLoops.bits(a), WideLoops.bits(b)) <= WideLoops.MOST_BITS;
    }

    private int resultBits(int left, int right) {
        return LongLoops.resultBits(
                operation, left + Decimals.bitsOfDigits(leftShift), right + Decimals.bitsOfDigits(rightShift));
    }

    private Vector applyWide(Operand a, Operand b, NullMask nulls, int size, Scratch scratch) {
        long[] high = scratch.longs(size);
        long[] low = scratch.longs(size);
        boolean divided = operation == Operation.DIVIDE && divideSmall(a, b, size, low);
        for (int i = 0; i < size; i++) {
            if (divided && low[i] != Decimals.NO_QUOTIENT) {
                high[i] = low[i] >> 63;
                continue;
            }
            if (nulls.has(i)) {
                result.set(0);
            } else if (!compute(a, b, i)) {
                nulls.add(i);
                result.set(0);
            }
            high[i] = result.high();
            low[i] = result.low();
        }
        return new WideVector(size, high, low, nulls.array()).narrowed();
    }

    /// Writes each row's [Decimals#smallQuotient], if that applies to these operands. Any such quotient fits the type.
    private boolean divideSmall(Operand a, Operand b, int size, long[] out) {
        if (!(a.vector() instanceof LongVector && b.vector() instanceof LongVector)
                || leftShift < 0
                || leftShift > DecimalType.MAX_LONG_PRECISION) {
            return false;
        }
        long[] dividends = a.longs();
        long[] divisors = b.longs();
        long power = Decimals.powerOfTen(leftShift);
        for (int i = 0; i < size; i++) {
            out[i] = Decimals.smallQuotient(dividends[i & a.mask()], power, divisors[i & b.mask()]);
        }
        return true;
    }

    /// Leaves a row's value in [#result], or returns false for NULL.
    private boolean compute(Operand a, Operand b, int row) {
        result.set(a.high(row), a.low(row));
        other.set(b.high(row), b.low(row));
        if (operation.divides() && other.signum() == 0) {
            return false;
        }
        if (computeIn128Bits() && result.shift(type.scale() - exactScale) && result.fits(type.precision())) {
            return true;
        }
        BigDecimal x = result.set(a.high(row), a.low(row)).toBigDecimal(leftType.scale());
        BigDecimal y = other.set(b.high(row), b.low(row)).toBigDecimal(rightType.scale());
        BigDecimal rounded = computeUnbounded(x, y).setScale(type.scale(), RoundingMode.HALF_UP);
        boolean fits = result.set(rounded.unscaledValue()) && result.fits(type.precision());
        if (!fits && failsOnOverflow) {
            throw Overflow.error(x.toPlainString() + " " + operation + " " + y.toPlainString(), type);
        }
        return fits;
    }

    private boolean computeIn128Bits() {
        if (operation == Operation.DIVIDE) {
            return leftShift >= 0 && result.shiftAndDivide(leftShift, other.high(), other.low());
        }
        if (!result.shift(leftShift) || !other.shift(rightShift)) {
            return false;
        }
        if (operation == Operation.MULTIPLY) {
            return result.multiply(other.high(), other.low());
        }
        if (operation.divides()) {
            boolean narrow = result.isLong() && other.isLong();
            if (narrow) {
                result.set(
                        operation == Operation.REMAINDER
                                ? result.low() % other.low()
                                : Math.floorMod(result.low(), other.low()));
            }
            return narrow;
        }
        if (operation == Operation.SUBTRACT) {
            other.negate();
        }
        return result.add(other.high(), other.low());
    }

    private BigDecimal computeUnbounded(BigDecimal x, BigDecimal y) {
        return switch (operation) {
            case ADD -> x.add(y);
            case SUBTRACT -> x.subtract(y);
            case MULTIPLY -> x.multiply(y);
            case DIVIDE, INTEGER_DIVIDE -> x.divide(y, type.scale(), RoundingMode.HALF_UP);
            case REMAINDER -> x.remainder(y);
            case MODULUS -> x.remainder(y).add(y).remainder(y);
        };
    }
}
