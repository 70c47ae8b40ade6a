package dev.skep.engine.join;

import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// An index for codes that are thinly spread over a modest range. A bitmap answers most probes from the processor's
/// cache, and the number of bits before a code's own is its slot.
final class RankIndex implements RowIndex {
    private final LongBitmap bitmap;
    private final long[] words;
    private final LongRange range;
    private final int[] bitsBefore;
    private final int[] slots;

    RankIndex(LongBitmap bitmap, LongRange range) {
        this.bitmap = bitmap;
        words = bitmap.words();
        this.range = range;
        bitsBefore = new int[words.length];
        int total = 0;
        for (int i = 0; i < words.length; i++) {
            bitsBefore[i] = total;
            total += Long.bitCount(words[i]);
        }
        slots = new int[total];
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size, Execution execution) {
        return SlotLinker.link(codes, nulls, size, range, this::rankAll, slots, execution);
    }

    @Override
    public int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        int found = bitmap.select(codes, count, probeRows, scratch);
        long min = range.min();
        for (int i = 0; i < found; i++) {
            buildRows[i] = (int) (codes[probeRows[i]] - min);
        }
        rankAll(buildRows, found);
        for (int i = 0; i < found; i++) {
            buildRows[i] = slots[buildRows[i]] - 1;
        }
        return found;
    }

    private void rankAll(int[] bits, int count) {
        for (int i = 0; i < count; i++) {
            int bit = bits[i];
            bits[i] = bitsBefore[bit >>> 6] + Long.bitCount(words[bit >>> 6] & ((1L << bit) - 1));
        }
    }
}
