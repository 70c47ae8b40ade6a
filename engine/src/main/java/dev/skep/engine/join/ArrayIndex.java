package dev.skep.engine.join;

import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/// An index for dense codes: a slot for each, holding its first row plus one.
final class ArrayIndex implements RowIndex {
    private final long min;
    /// The last slot stays empty and stands for every code outside the range.
    private final int[] slots;

    ArrayIndex(LongRange range) {
        min = range.min();
        slots = new int[(int) range.span() + 2];
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size) {
        int[] next = null;
        for (int row = size - 1; row >= 0; row--) {
            if (nulls == null || !nulls[row]) {
                int slot = (int) (codes[row] - min);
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
        LongBitmap.offsets(codes, count, min, slots.length - 1L, buildRows);
        int[] table = slots;
        for (int i = 0; i < count; i++) {
            buildRows[i] = table[buildRows[i]] - 1;
        }
        return RowIndex.dropMissing(count, probeRows, buildRows);
    }
}
