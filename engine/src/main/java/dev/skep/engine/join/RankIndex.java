package dev.skep.engine.join;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// An index for codes that are thinly spread over a modest range. A bitmap answers most probes from the processor's
/// cache, and the number of bits before a code's own is its slot.
final class RankIndex implements RowIndex {
    private final LongBitmap bitmap;
    private final long[] words;
    private final KeySet keys;
    private final int[] bitsBefore;
    private final int distinctCodes;

    /// Null if the codes ascend, as those of a table's own key mostly do. Then the rank of each is its row.
    private int @Nullable [] slots;

    RankIndex(LongBitmap bitmap, KeySet keys) {
        this.bitmap = bitmap;
        words = bitmap.words();
        this.keys = keys;
        bitsBefore = new int[words.length];
        int total = 0;
        for (int i = 0; i < words.length; i++) {
            bitsBefore[i] = total;
            total += Long.bitCount(words[i]);
        }
        distinctCodes = total;
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size, Execution execution) {
        if (distinctCodes == size && ascend(codes, size)) {
            return null;
        }
        slots = new int[distinctCodes];
        return SlotLinker.link(codes, nulls, size, keys, this::rankAll, slots, execution);
    }

    /// @param codes so close together that no difference overflows
    private static boolean ascend(long[] codes, int size) {
        long signs = 0;
        for (int from = 1; from < size && signs >= 0; from += Batch.MAX_ROWS) {
            for (int i = from; i < Math.min(size, from + Batch.MAX_ROWS); i++) {
                signs |= codes[i] - codes[i - 1];
            }
        }
        return signs >= 0;
    }

    @Override
    public int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        int found = bitmap.select(codes, count, probeRows, scratch);
        long min = keys.range().min();
        for (int i = 0; i < found; i++) {
            buildRows[i] = (int) (codes[probeRows[i]] - min);
        }
        rankAll(buildRows, found);
        if (slots instanceof int[] firsts) {
            for (int i = 0; i < found; i++) {
                buildRows[i] = firsts[buildRows[i]] - 1;
            }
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
