package dev.skep.engine.aggregate;

import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/// An integer's distance from the start of a range. NULL is the digit after the range.
///
/// Values that fit no range are digits as they stand, and leave no room in a code for any other.
final class RangeDigit {
    /// Ranges stay within this distance of zero, so that no arithmetic on them overflows.
    private static final long LIMIT = 1L << 59;

    static final long MOST_CODES = 1L << 62;

    /// Stands for NULL beside values of any size, for as long as none of them is this one.
    private static final long WIDE_NULL = 0x8D2F_61A7_5B39_C4E1L;

    private long min;
    private long span = -1;
    private boolean hasNull;
    private boolean tooWide;
    private boolean holdsWideNull;

    /// How many different digits there can be; infinite if this key cannot be coded.
    double radix() {
        return holdsWideNull
                ? Double.POSITIVE_INFINITY
                : tooWide ? (double) MOST_CODES : (double) Math.max(1, digitCount());
    }

    /// While this stays the same, each value keeps its digit.
    long origin() {
        return tooWide || hasNull || span < 0 ? Long.MIN_VALUE : min;
    }

    /// Appends a digit to each code. If some value has none, it grows to fit them all and returns false.
    boolean append(Vector vector, int count, long[] codes, Scratch scratch) {
        LongVector longs = (LongVector) vector.flatten(scratch);
        long[] values = longs.values();
        boolean[] nulls = longs.nulls();
        if (tooWide) {
            return appendWide(values, nulls, count, codes);
        }
        long base = min;
        long last = span;
        long radix = digitCount();
        long outside = 0;
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                long digit = values[i] - base;
                outside |= digit | (last - digit);
                codes[i] = codes[i] * radix + digit;
            }
        } else {
            outside = hasNull ? 0 : -1;
            for (int i = 0; i < count; i++) {
                long digit = values[i] - base;
                outside |= nulls[i] ? 0 : digit | (last - digit);
                codes[i] = codes[i] * radix + (nulls[i] ? last + 1 : digit);
            }
        }
        if (outside < 0) {
            hasNull |= nulls != null;
            widen(LongRange.of(longs));
        }
        return outside >= 0;
    }

    private boolean appendWide(long[] values, boolean @Nullable [] nulls, int count, long[] codes) {
        long allDiffer = -1;
        for (int i = 0; i < count; i++) {
            long difference = values[i] ^ WIDE_NULL;
            allDiffer &= difference | -difference;
            codes[i] = values[i];
        }
        for (int i = 0; nulls != null && i < count; i++) {
            codes[i] = nulls[i] ? WIDE_NULL : codes[i];
        }
        holdsWideNull |= allDiffer >= 0;
        return !holdsWideNull;
    }

    private long digitCount() {
        return span + (hasNull ? 2 : 1);
    }

    /// At least doubles the range towards each side that was exceeded, so that rebuilds stay few.
    void widen(LongRange seen) {
        if (seen.isEmpty() || tooWide) {
            return;
        }
        long max = min + span;
        // The first rows of scattered values show nearly all of their range, which a margin saves from being tripled.
        long margin = seen.min() < -LIMIT || seen.max() > LIMIT ? 0 : seen.span() / 64;
        long newMin = span < 0 ? seen.min() - margin : seen.min() < min ? Math.min(seen.min(), min - span - 1) : min;
        long newMax = span < 0 ? seen.max() + margin : seen.max() > max ? Math.max(seen.max(), max + span + 1) : max;
        tooWide = newMin < -LIMIT || newMax > LIMIT;
        min = newMin;
        span = newMax - newMin;
    }
}
