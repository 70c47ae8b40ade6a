package dev.skep.engine.join;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/// An index for any codes: open addressing, behind a Bloom filter that spares most misses the table's cache miss.
final class HashIndex implements RowIndex {
    private final BloomFilter filter;
    private final int shift;
    private final int[] slots;
    private long[] buildCodes = {};

    HashIndex(int rows, BloomFilter filter) {
        int bits = Math.min(30, Integer.SIZE - Integer.numberOfLeadingZeros(rows) + 1);
        this.filter = filter;
        shift = Long.SIZE - bits;
        slots = new int[1 << bits];
    }

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size) {
        buildCodes = codes;
        int[] next = null;
        for (int row = size - 1; row >= 0; row--) {
            if (nulls == null || !nulls[row]) {

                int slot = slotOf(codes[row]);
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
        int candidates = filter.select(codes, count, probeRows, scratch);
        // A pass with no branches, so that the cache misses of many rows overlap.
        for (int i = 0; i < candidates; i++) {
            buildRows[i] = slots[(int) (Hashing.ofLong(codes[probeRows[i]]) >>> shift)] - 1;
        }
        int found = 0;
        for (int i = 0; i < candidates; i++) {
            long code = codes[probeRows[i]];
            int row = buildRows[i];
            if (row >= 0 && buildCodes[row] != code) {
                row = slots[slotOf(code)] - 1;
            }
            probeRows[found] = probeRows[i];
            buildRows[found] = row;
            found += ~row >>> 31;
        }
        return found;
    }

    /// The slot that holds `code`, or the empty one where it belongs.
    private int slotOf(long code) {
        int slot = (int) (Hashing.ofLong(code) >>> shift);
        while (slots[slot] != 0 && buildCodes[slots[slot] - 1] != code) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
