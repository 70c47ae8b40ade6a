package dev.skep.functions.operator;

import dev.skep.core.error.SkepException;
import dev.skep.core.type.Type;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Integers;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;
import dev.skep.functions.Overflow;

/// Arithmetic on integers. Rows are checked for overflow only when the operands' magnitudes leave room for it.
record IntegerArithmetic(Operation operation, Type type, boolean failsOnOverflow) implements Kernel {
    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Operand a = Operand.of(arguments[0], scratch);
        Operand b = Operand.of(arguments[1], scratch);
        NullMask nulls = NullMask.ofEither(a, b, size, scratch);
        if (operation.divides()) {
            return divide(a, b, nulls, size, scratch);
        }
        long[] out = LongLoops.apply(operation, a, b, size, scratch);
        int bits = LongLoops.resultBits(operation, a.bits(), b.bits());
        int room = Integers.bits(type);
        if (bits > room) {
            bits = LongLoops.resultBits(operation, a.measuredBits(), b.measuredBits());
        }
        if (bits > room) {
            for (int i = 0; i < size; i++) {
                out[i] = Integers.wrap(out[i], room);
            }
            if (failsOnOverflow) {
                check(a, b, out, nulls, size);
            }
        }
        return new LongVector(size, out, nulls.array(), Math.min(bits, room));
    }

    private void check(Operand a, Operand b, long[] results, NullMask nulls, int size) {
        long[] left = a.longs();
        long[] right = b.longs();
        for (int i = 0; i < size; i++) {
            long x = left[i & a.mask()];
            long y = right[i & b.mask()];
            if (!isExact(x, y, results[i]) && !nulls.has(i)) {
                throw overflow(x, y);
            }
        }
    }

    private boolean isExact(long x, long y, long result) {
        if (operation == Operation.MULTIPLY) {
            return result == x * y && Math.multiplyHigh(x, y) == result >> 63;
        }
        return operation == Operation.ADD
                ? result == x + y && ((x ^ result) & (y ^ result)) >= 0
                : result == x - y && ((x ^ y) & (x ^ result)) >= 0;
    }

    private Vector divide(Operand a, Operand b, NullMask nulls, int size, Scratch scratch) {
        long[] left = a.longs();
        long[] right = b.longs();
        long[] out = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            long x = left[i & a.mask()];
            long y = right[i & b.mask()];
            if (y == 0) {
                nulls.add(i);
                out[i] = 0;
            } else if (operation != Operation.INTEGER_DIVIDE) {
                out[i] = operation == Operation.REMAINDER ? x % y : Math.floorMod(x, y);
            } else if (x == Long.MIN_VALUE && y == -1 && failsOnOverflow && !nulls.has(i)) {
                throw overflow(x, y);
            } else {
                out[i] = x / y;
            }
        }
        return new LongVector(size, out, nulls.array());
    }

    private SkepException overflow(long x, long y) {
        return Overflow.error(x + " " + operation + " " + y, type);
    }
}
