package dev.skep.engine.join;

import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// An index for dense codes: a slot for each, holding its first row plus one.
final class ArrayIndex implements RowIndex {
    private final KeySet keys;
    /// The last slot stays empty and stands for every code outside the range.
    private final int[] slots;

    ArrayIndex(KeySet keys) {
        this.keys = keys;
        slots = new int[(int) keys.range().span() + 2];
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size, Execution execution) {
        return SlotLinker.link(codes, nulls, size, keys, (_, _) -> {}, slots, execution);
    }

    @Override
    public int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        LongBitmap.offsets(codes, count, keys.range().min(), slots.length - 1L, buildRows);
        int[] table = slots;
        for (int i = 0; i < count; i++) {
            buildRows[i] = table[buildRows[i]] - 1;
        }
        return RowIndex.dropMissing(count, probeRows, buildRows);
    }
}
