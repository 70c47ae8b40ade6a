package dev.skep.engine.join;

import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/// An index for codes that are thinly spread over a modest range. A bitmap answers most probes from the processor's
/// cache, and the number of bits before a code's own is its slot.
final class RankIndex implements RowIndex {
    private final LongBitmap bitmap;
    private final long[] words;
    private final long min;
    private final int[] bitsBefore;
    private final int[] slots;

    RankIndex(LongBitmap bitmap) {
        this.bitmap = bitmap;
        words = bitmap.words();
        min = bitmap.min();
        bitsBefore = new int[words.length];
        int total = 0;
        for (int i = 0; i < words.length; i++) {
            bitsBefore[i] = total;
            total += Long.bitCount(words[i]);
        }
        slots = new int[total];
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size) {
        int[] next = null;
        for (int row = size - 1; row >= 0; row--) {
            if (nulls == null || !nulls[row]) {
                int slot = rank(codes[row]);
                if (slots[slot] != 0) {
                    next = RowIndex.chain(next, size, row, slots[slot] - 1);
                }
                slots[slot] = row + 1;
            }
        }
        return next;
    }

    @Override
    public int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        int found = bitmap.select(codes, count, probeRows, scratch);
        for (int i = 0; i < found; i++) {
            buildRows[i] = slots[rank(codes[probeRows[i]])] - 1;
        }
        return found;
    }

    private int rank(long code) {
        int bit = (int) (code - min);
        return bitsBefore[bit >>> 6] + Long.bitCount(words[bit >>> 6] & ((1L << bit) - 1));
    }
}
