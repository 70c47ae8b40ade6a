package dev.skep.expressions;

import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.Operand;
import dev.skep.plan.Expression.Operator;
import java.util.Arrays;

/// The loops that compare values, in the order that `Ordering` defines. They pay no heed to NULLs.
///
/// Those on numbers take each answer from a sign bit. Left to itself the JIT would branch whenever its profile of
/// earlier queries said so, and a branch that half the rows take costs ten times the comparison.
final class Comparisons {
    private Comparisons() {}

    static int select(Operator operator, Operand a, Operand b, int size, int[] rows, Scratch scratch) {
        if (a.isConstant() && b.isConstant()) {
            return accepts(signs(operator), Ordering.compare(a.vector(), 0, b.vector(), 0)) * RowLists.all(size, rows);
        }
        if (a.isConstant()) {
            return select(operator.flipped(), b, a, size, rows, scratch);
        }
        if (a.vector() instanceof DoubleVector) {
            return selectLongs(operator, ordinals(a, size, scratch), ordinals(b, size, scratch), size, rows);
        }
        if (a.vector() instanceof LongVector && b.vector() instanceof LongVector) {
            return selectLongs(operator, a, b, size, rows);
        }
        if (a.vector() instanceof BytesVector left && b.vector() instanceof BytesVector right) {
            return isEquality(operator)
                    ? selectSameBytes(left, right, b.mask(), operator == Operator.NOT_EQUAL ? 1 : 0, size, rows)
                    : selectBytes(signs(operator), left, right, b.mask(), size, rows);
        }
        if (a.vector() instanceof WideVector left && b.vector() instanceof WideVector right) {
            return selectWide(signs(operator), left, right, b.mask(), size, rows);
        }
        return selectAny(signs(operator), a.vector(), b.vector(), b.mask(), size, rows);
    }

    /// Lists the rows whose value is inside `range`, or else outside it.
    static int selectRange(long[] values, int size, LongRange range, boolean inside, int[] rows) {
        if (range.isEmpty() || range.min() == Long.MIN_VALUE && range.max() == Long.MAX_VALUE) {
            return range.isEmpty() == inside ? 0 : RowLists.all(size, rows);
        }
        long span = range.max() - range.min();
        // The longs form a circle. Of a range and the rest of the circle, one has a span that is not negative.
        return span >= 0
                ? selectArc(values, size, range.min(), span, inside ? 1 : 0, rows)
                : selectArc(values, size, range.max() + 1, -span - 2, inside ? 0 : 1, rows);
    }

    private static int selectArc(long[] values, int size, long start, long span, int inside, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            long offset = values[i] - start;
            rows[count] = i;
            count += (int) ((offset | (span - offset)) >>> 63) ^ inside;
        }
        return count;
    }

    private static int selectLongs(Operator operator, Operand a, Operand b, int size, int[] rows) {
        long[] left = a.longs();
        long[] right = b.longs();
        if (b.isConstant()) {
            return selectRange(left, size, LongBounds.range(operator, right[0]), operator != Operator.NOT_EQUAL, rows);
        }
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> selectDifferent(left, right, 1, size, rows);
            case NOT_EQUAL -> selectDifferent(left, right, 0, size, rows);
            case LESS -> selectLess(left, right, 0, size, rows);
            case GREATER_OR_EQUAL -> selectLess(left, right, 1, size, rows);
            case GREATER -> selectLess(right, left, 0, size, rows);
            case LESS_OR_EQUAL -> selectLess(right, left, 1, size, rows);
        };
    }

    private static int selectDifferent(long[] a, long[] b, int flip, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            long difference = a[i] ^ b[i];
            rows[count] = i;
            count += (int) ((difference | -difference) >>> 63) ^ flip;
        }
        return count;
    }

    private static int selectLess(long[] a, long[] b, int flip, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            long difference = a[i] - b[i];
            long overflowed = (a[i] ^ b[i]) & (a[i] ^ difference);
            rows[count] = i;
            count += (int) ((difference ^ overflowed) >>> 63) ^ flip;
        }
        return count;
    }

    /// Longs in the same order as the doubles.
    private static Operand ordinals(Operand operand, int size, Scratch scratch) {
        int count = operand.isConstant() ? 1 : size;
        double[] values = operand.doubles();
        long[] ordinals = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            long bits = Double.doubleToLongBits(values[i] + 0.0);
            ordinals[i] = bits ^ (bits >> 63 >>> 1);
        }
        return new Operand(new LongVector(count, ordinals, null), operand.mask());
    }

    private static int selectSameBytes(BytesVector a, BytesVector b, int mask, int flip, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            boolean same = Arrays.equals(
                    a.data(), a.starts()[i], a.ends()[i], b.data(), b.starts()[i & mask], b.ends()[i & mask]);
            rows[count] = i;
            count += (same ? 1 : 0) ^ flip;
        }
        return count;
    }

    private static int selectBytes(int signs, BytesVector a, BytesVector b, int mask, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += accepts(signs, Ordering.compareBytes(a, i, b, i & mask));
        }
        return count;
    }

    private static int selectWide(int signs, WideVector a, WideVector b, int mask, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += accepts(
                    signs, Ordering.compareWide(a.high()[i], a.low()[i], b.high()[i & mask], b.low()[i & mask]));
        }
        return count;
    }

    private static int selectAny(int signs, FlatVector a, FlatVector b, int mask, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += accepts(signs, Ordering.compare(a, i, b, i & mask));
        }
        return count;
    }

    private static boolean isEquality(Operator operator) {
        return operator.flipped() == operator;
    }

    /// Three bits, from the lowest: whether the operator holds for less, for equal and for greater.
    private static int signs(Operator operator) {
        return switch (operator) {
            case LESS -> 0b001;
            case EQUAL, NOT_DISTINCT -> 0b010;
            case LESS_OR_EQUAL -> 0b011;
            case GREATER -> 0b100;
            case NOT_EQUAL -> 0b101;
            case GREATER_OR_EQUAL -> 0b110;
        };
    }

    private static int accepts(int signs, int order) {
        return signs >> (Integer.signum(order) + 1) & 1;
    }
}
