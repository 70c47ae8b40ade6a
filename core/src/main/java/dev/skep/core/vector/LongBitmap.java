package dev.skep.core.vector;

/// A set of integers as one bit for each value of their range.
public final class LongBitmap {
    private final long min;
    /// A bit that stays clear and stands for every value outside the range.
    private final long outside;

    private final long[] words;

    /// @param range the range of `members`, whose span must fit an `int`
    public LongBitmap(LongVector members, LongRange range) {
        this(members, 0, members.size(), range);
    }

    /// Of the members from row `from` up to `to`.
    public LongBitmap(LongVector members, int from, int to, LongRange range) {
        min = range.min();
        outside = range.span() + 1;
        words = new long[(int) (outside >>> 6) + 1];
        long[] values = members.values();
        boolean[] nulls = members.nulls();
        for (int i = from; i < to; i++) {
            if (nulls == null || !nulls[i]) {
                long bit = values[i] - min;
                words[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
    }

    /// @param other has the same range
    public void addAll(LongBitmap other) {
        for (int i = 0; i < words.length; i++) {
            words[i] |= other.words[i];
        }
    }

    /// Writes each value's distance from `min`, or `outside` if that is negative or greater. The JIT vectorizes this.
    public static void offsets(long[] values, int count, long min, long outside, int[] offsets) {
        for (int i = 0; i < count; i++) {
            long offset = values[i] - min;
            long beyond = (offset | (outside - offset)) >> 63;
            offsets[i] = (int) (offset ^ ((offset ^ outside) & beyond));
        }
    }

    public long[] words() {
        return words;
    }

    /// Writes the positions of the values that are in the set to `rows`, and returns their number.
    public int select(long[] values, int count, int[] rows, Scratch scratch) {
        offsets(values, count, min, outside, rows);
        return selectSet(words, rows, count, scratch);
    }

    /// Replaces the first `count` of `bits` by the positions of those that are set in `words`, and returns their
    /// number.
    public static int selectSet(long[] words, int[] bits, int count, Scratch scratch) {
        byte[] flags = scratch.flags(count);
        test(words, bits, count, flags);
        return Flags.list(flags, count, bits);
    }

    private static void test(long[] words, int[] bits, int count, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) ((words[bits[i] >>> 6] >>> bits[i]) & 1);
        }
    }
}
