package dev.skep.expressions;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import org.jspecify.annotations.Nullable;

/// The literals of an `IN` list: a bitmap if they are integers close together, and a hash table otherwise.
final class ValueSet {
    private static final long WIDEST_BITMAP = 1 << 20;

    private final FlatVector members;
    private final @Nullable LongBitmap bitmap;

    /// One more than the member in each slot, so that 0 is empty.
    private final int[] slots;

    private final long[] hashes;

    ValueSet(FlatVector members) {
        this.members = members;
        LongRange range = members instanceof LongVector longs ? LongRange.of(longs) : LongRange.ALL;
        this.bitmap = range.span() < WIDEST_BITMAP ? new LongBitmap((LongVector) members, range) : null;
        this.hashes = Hashing.ofAll(members, Scratch.HEAP);
        this.slots = new int[Integer.highestOneBit(members.size() + 8) * 8];
        for (int i = 0; i < members.size(); i++) {
            slots[find(hashes[i], members, i)] = i + 1;
        }
    }

    /// Lists the rows whose value is in the set.
    int select(FlatVector values, int size, int[] rows, Scratch scratch) {
        if (bitmap != null && values instanceof LongVector longs) {
            return bitmap.select(longs.values(), size, rows, scratch);
        }
        long[] valueHashes = Hashing.ofAll(values, scratch);
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += -slots[find(valueHashes[i], values, i)] >>> 31;
        }
        return count;
    }

    /// The slot that holds this value, or the empty one where it belongs.
    private int find(long hash, FlatVector values, int row) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> 32) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int member = slots[slot] - 1;
            if (hashes[member] == hash && Ordering.compare(members, member, values, row) == 0) {
                break;
            }
        }
        return slot;
    }
}
