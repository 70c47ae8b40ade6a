package dev.skep.functions.operator;

import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.functions.Operand;
import dev.skep.functions.decimal.Decimals;

/// Sums, differences and products that are known not to overflow, in loops that the JIT turns into SIMD code.
final class LongLoops {
    private LongLoops() {}

    /// The most bits that the result can need, for operands of these many.
    static int resultBits(Operation operation, int left, int right) {
        return (operation == Operation.MULTIPLY ? left + right : Math.max(left, right)) + 1;
    }

    /// At most one operand is a constant.
    static long[] apply(Operation operation, Operand a, Operand b, int size, Scratch scratch) {
        long[] out = scratch.longs(size);
        if (a.isConstant() || b.isConstant()) {
            long constant = (a.isConstant() ? a : b).longs()[0];
            long[] values = (a.isConstant() ? b : a).longs();
            if (operation == Operation.MULTIPLY) {
                multiply(values, constant, size, out);
            } else if (operation == Operation.SUBTRACT && a.isConstant()) {
                subtract(constant, values, size, out);
            } else {
                add(values, operation == Operation.ADD ? constant : -constant, size, out);
            }
        } else if (operation == Operation.MULTIPLY) {
            multiply(a.longs(), b.longs(), size, out);
        } else if (operation == Operation.SUBTRACT) {
            subtract(a.longs(), b.longs(), size, out);
        } else {
            add(a.longs(), b.longs(), size, out);
        }
        return out;
    }

    /// `operand` times `10^digits`.
    static Operand shift(Operand operand, int digits, int size, Scratch scratch) {
        if (digits == 0) {
            return operand;
        }
        int count = operand.isConstant() ? 1 : size;
        long[] out = scratch.longs(count);
        multiply(operand.longs(), Decimals.powerOfTen(digits), count, out);
        return new Operand(new LongVector(count, out, null), operand.mask());
    }

    private static void add(long[] a, long[] b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] + b[i];
        }
    }

    private static void add(long[] a, long b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] + b;
        }
    }

    private static void subtract(long[] a, long[] b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] - b[i];
        }
    }

    private static void subtract(long a, long[] b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a - b[i];
        }
    }

    private static void multiply(long[] a, long[] b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b[i];
        }
    }

    private static void multiply(long[] a, long b, int size, long[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b;
        }
    }
}
