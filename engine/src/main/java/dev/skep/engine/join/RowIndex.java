package dev.skep.engine.join;

import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// Maps 64-bit codes to the first build row that has each. Filled between pipelines, then read by any thread.
sealed interface RowIndex permits ArrayIndex, RankIndex, HashIndex {
    /// Up to this many codes, an array fits the processor's cache however few of them are used.
    long SMALL_SPAN = 1 << 14;

    /// The quickest index for the codes that are not marked NULL.
    static RowIndex suiting(KeySet codes) {
        long span = codes.range().span();
        if (span < Integer.MAX_VALUE / 2 && span <= Math.max(SMALL_SPAN, 4L * codes.size())) {
            return new ArrayIndex(codes);
        }
        LongBitmap bitmap = codes.bitmap();
        return bitmap != null ? new RankIndex(bitmap, codes) : new HashIndex();
    }

    /// Puts each row that is not NULL at the front of its code's chain, the last row first so that chains ascend.
    ///
    /// @return for each row the next in its chain, or -1; null if no two rows share a code
    int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size, Execution execution);

    /// Writes each probe row whose code is present, and the first build row for it. Returns how many there are.
    int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch);

    /// Given each probe row's build row or -1, leaves those that have one at the front. Returns how many there are.
    static int dropMissing(int count, int[] probeRows, int[] buildRows) {
        int missing = 0;
        for (int i = 0; i < count; i++) {
            missing |= buildRows[i];
            probeRows[i] = i;
        }
        if (missing >= 0) {
            return count;
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = buildRows[i];
            probeRows[found] = i;
            buildRows[found] = row;
            found += ~row >>> 31;
        }
        return found;
    }
}
