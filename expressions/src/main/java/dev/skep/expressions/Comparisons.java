package dev.skep.expressions;

import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Flags;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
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
            return selectLongs(operator, ordinals(a, size, scratch), ordinals(b, size, scratch), size, rows, scratch);
        }
        if (a.vector() instanceof LongVector && b.vector() instanceof LongVector) {
            return selectLongs(operator, a, b, size, rows, scratch);
        }
        if (a.vector() instanceof BytesVector left && b.vector() instanceof BytesVector right) {
            if (b.isConstant() && isEquality(operator) && operator != Operator.NOT_EQUAL) {
                return selectText(left, right, size, rows);
            }
            return isEquality(operator)
                    ? selectSameBytes(left, right, b.mask(), operator == Operator.NOT_EQUAL ? 1 : 0, size, rows)
                    : selectBytes(signs(operator), left, right, b.mask(), size, rows);
        }
        if (a.vector() instanceof WideVector left && b.vector() instanceof WideVector right) {
            return b.isConstant()
                    ? selectWide(signs(operator), left, right.high()[0], right.low()[0], size, rows, scratch)
                    : selectWide(signs(operator), left, right, size, rows);
        }
        return selectAny(signs(operator), a.vector(), b.vector(), b.mask(), size, rows);
    }

    /// Lists the rows whose value is inside `range`, or else outside it.
    static int selectRange(long[] values, int size, LongRange range, boolean inside, int[] rows, Scratch scratch) {
        if (range.isEmpty() || range.min() == Long.MIN_VALUE && range.max() == Long.MAX_VALUE) {
            return range.isEmpty() == inside ? 0 : RowLists.all(size, rows);
        }
        long span = range.max() - range.min();
        byte[] flags = scratch.flags(size);
        // The longs form a circle. Of a range and the rest of the circle, one has a span that is not negative.
        if (span >= 0) {
            flagArc(values, size, range.min(), span, inside ? 1 : 0, flags);
        } else {
            flagArc(values, size, range.max() + 1, -span - 2, inside ? 0 : 1, flags);
        }
        return Flags.list(flags, size, rows);
    }

    private static void flagArc(long[] values, int size, long start, long span, long inside, byte[] flags) {
        for (int i = 0; i < size; i++) {
            long offset = values[i] - start;
            flags[i] = (byte) (((offset | (span - offset)) >>> 63) ^ inside);
        }
    }

    private static int selectLongs(Operator operator, Operand a, Operand b, int size, int[] rows, Scratch scratch) {
        long[] left = a.longs();
        long[] right = b.longs();
        if (b.isConstant()) {
            return selectRange(
                    left, size, LongBounds.range(operator, right[0]), operator != Operator.NOT_EQUAL, rows, scratch);
        }
        byte[] flags = scratch.flags(size);
        switch (operator) {
            case EQUAL, NOT_DISTINCT -> flagDifferent(left, right, 1, size, flags);
            case NOT_EQUAL -> flagDifferent(left, right, 0, size, flags);
            case LESS -> flagLess(left, right, 0, size, flags);
            case GREATER_OR_EQUAL -> flagLess(left, right, 1, size, flags);
            case GREATER -> flagLess(right, left, 0, size, flags);
            case LESS_OR_EQUAL -> flagLess(right, left, 1, size, flags);
        }
        return Flags.list(flags, size, rows);
    }

    private static void flagDifferent(long[] a, long[] b, long flip, int size, byte[] flags) {
        for (int i = 0; i < size; i++) {
            long difference = a[i] ^ b[i];
            flags[i] = (byte) (((difference | -difference) >>> 63) ^ flip);
        }
    }

    private static void flagLess(long[] a, long[] b, long flip, int size, byte[] flags) {
        for (int i = 0; i < size; i++) {
            long difference = a[i] - b[i];
            long overflowed = (a[i] ^ b[i]) & (a[i] ^ difference);
            flags[i] = (byte) (((difference ^ overflowed) >>> 63) ^ flip);
        }
    }

    /// Longs in the same order as the doubles.
    private static Operand ordinals(Operand operand, int size, Scratch scratch) {
        int count = operand.isConstant() ? 1 : size;
        double[] values = operand.doubles();
        long[] ordinals = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            ordinals[i] = Ordering.sortable(values[i] + 0.0);
        }
        return new Operand(new LongVector(count, ordinals, null), operand.mask());
    }

    /// Few rows share the length and the first word of a constant, and only those are compared whole.
    private static int selectText(BytesVector texts, BytesVector constant, int size, int[] rows) {
        int length = constant.length(0);
        int headLength = Math.min(length, Long.BYTES - 1);
        long head = Words.shortWord(constant.data(), constant.starts()[0], constant.starts()[0] + headLength);
        byte[] data = texts.data();
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += ((ends[i] - starts[i] ^ length) - 1) >>> 31;
        }
        int alike = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[alike] = row;
            alike += Long.numberOfLeadingZeros(Words.shortWord(data, starts[row], starts[row] + headLength) ^ head)
                    >>> 6;
        }
        if (length == headLength) {
            return alike;
        }
        int same = 0;
        for (int i = 0; i < alike; i++) {
            rows[same] = rows[i];
            same += Ordering.equalBytes(texts, rows[i], constant, 0) ? 1 : 0;
        }
        return same;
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

    private static int selectWide(
            int signs, WideVector values, long high, long low, int size, int[] rows, Scratch scratch) {
        long[] highs = values.high();
        long[] lows = values.low();
        long ifLess = signs & 1;
        long ifEqual = signs >> 1 & 1;
        long ifGreater = signs >> 2;
        byte[] flags = scratch.flags(size);
        for (int i = 0; i < size; i++) {
            long borrow = ((~lows[i] & low) | (~(lows[i] ^ low) & (lows[i] - low))) >>> 63;
            long difference = highs[i] - high - borrow;
            long less = (difference ^ ((highs[i] ^ high) & (highs[i] ^ difference))) >>> 63;
            long differing = (highs[i] ^ high) | (lows[i] ^ low);
            long unequal = (differing | -differing) >>> 63;
            flags[i] = (byte) ((less & ifLess) | ((unequal ^ 1) & ifEqual) | ((unequal ^ less) & ifGreater));
        }
        return Flags.list(flags, size, rows);
    }

    private static int selectWide(int signs, WideVector a, WideVector b, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += accepts(signs, Ordering.compareWide(a.high()[i], a.low()[i], b.high()[i], b.low()[i]));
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
