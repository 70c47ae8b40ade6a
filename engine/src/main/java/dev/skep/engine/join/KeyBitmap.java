package dev.skep.engine.join;

import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;

/// A set of integers as one bit for each value of their range.
final class KeyBitmap {
    private final long min;
    /// A bit that stays clear and stands for every value outside the range.
    private final long outside;

    private final long[] words;

    KeyBitmap(LongVector keys, LongRange range) {
        min = range.min();
        outside = range.span() + 1;
        words = new long[(int) (outside >>> 6) + 1];
        long[] values = keys.values();
        boolean[] nulls = keys.nulls();
        for (int i = 0; i < keys.size(); i++) {
            if (nulls == null || !nulls[i]) {
                long bit = values[i] - min;
                words[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
    }

    /// `offset` if it lies in `[0, outside]`, and otherwise `outside`; without a branch, which would mispredict.
    static int clamp(long offset, long outside) {
        long beyond = (offset | (outside - offset)) >> 63;
        return (int) (offset ^ ((offset ^ outside) & beyond));
    }

    long min() {
        return min;
    }

    long[] words() {
        return words;
    }

    /// Writes the positions of the values that are in the set to `rows`, and returns their number.
    int select(long[] values, int count, int[] rows) {
        long[] bits = words;
        long base = min;
        long limit = outside;
        int found = 0;
        for (int i = 0; i < count; i++) {
            int bit = clamp(values[i] - base, limit);
            rows[found] = i;
            found += (int) (bits[bit >>> 6] >>> bit) & 1;
        }
        return found;
    }
}
