package dev.skep.engine.aggregate;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Prefetch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.KeyEquality;
import java.util.Arrays;

/// Finds groups by the hash of their keys, for keys of any type.
///
/// A slot holds the upper half of a hash and a group's number plus one. Rows are first matched by that half alone, then
/// checked a column at a time; the rare one that fails is looked up again on its own.
final class HashedKeys {
    private static final long TAG = -1L << 32;

    private final GroupKeys stored;
    private long[] slots = new long[16];

    /// Indexes the groups that `stored` already has.
    HashedKeys(GroupKeys stored, Scratch scratch) {
        this.stored = stored;
        makeRoom(stored.size());
        Batches.forEach(stored.size(), scratch, (from, count) -> {
            long[] hashes = Hashing.ofRows(stored.slice(from, count, scratch), count, scratch);
            for (int i = 0; i < count; i++) {
                place((hashes[i] & TAG) | (from + i + 1));
            }
            return true;
        });
    }

    long retainedBytes() {
        return 8L * slots.length;
    }

    int[] assign(Vector[] keys, int count, Scratch scratch) {
        makeRoom(stored.size() + count);
        long[] hashes = Hashing.ofRows(keys, count, scratch);
        int[] groups = scratch.ints(count);
        int[] newRows = scratch.ints(count);
        int added = matchTags(hashes, count, groups, newRows);
        stored.append(keys, newRows, added, scratch);
        boolean[] wrong =
                added == count ? null : KeyEquality.differences(keys, stored.vectors(), groups, count, scratch);
        for (int i = 0; wrong != null && i < count; i++) {
            if (wrong[i]) {
                groups[i] = assignOne(keys, i, hashes[i]);
            }
        }
        return groups;
    }

    private int matchTags(long[] hashes, int count, int[] groups, int[] newRows) {
        long[] table = slots;
        for (int i = 0; i < count; i++) {
            groups[i] = home(hashes[i]);
        }
        Prefetch.elements(table, groups, count);
        // A pass with no branches settles the rows in their home slots.
        int open = 0;
        for (int i = 0; i < count; i++) {
            long entry = table[groups[i]];
            int group = (int) entry * (Long.numberOfLeadingZeros((entry ^ hashes[i]) & TAG) >>> 6) - 1;
            groups[i] = group;
            newRows[open] = i;
            open += group >>> 31;
        }
        int added = 0;
        for (int at = 0; at < open; at++) {
            int i = newRows[at];
            long tag = hashes[i] & TAG;
            int slot = home(tag);
            while (table[slot] != 0 && (table[slot] & TAG) != tag) {
                slot = (slot + 1) & (table.length - 1);
            }
            if (table[slot] == 0) {
                newRows[added++] = i;
                table[slot] = tag | (stored.size() + added);
            }
            groups[i] = (int) table[slot] - 1;
        }
        return added;
    }

    private int assignOne(Vector[] keys, int row, long hash) {
        int[] rows = {row};
        Vector[] key = new Vector[keys.length];
        Arrays.setAll(key, k -> keys[k].gather(rows, 1, Scratch.HEAP));
        for (int slot = home(hash); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int[] group = {(int) slots[slot] - 1};
            if ((slots[slot] & TAG) == (hash & TAG)
                    && KeyEquality.differences(key, stored.vectors(), group, 1, Scratch.HEAP) == null) {
                return group[0];
            }
        }
        stored.append(keys, rows, 1, Scratch.HEAP);
        place((hash & TAG) | stored.size());
        return stored.size() - 1;
    }

    private void makeRoom(int groups) {
        if (groups > slots.length / 8 * 5) {
            long[] old = slots;
            slots = new long[(int) Math.min(1 << 30, 4L * Integer.highestOneBit(groups))];
            for (long entry : old) {
                if (entry != 0) {
                    place(entry);
                }
            }
        }
    }

    private void place(long entry) {
        int slot = home(entry);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }

    private int home(long hash) {
        return (int) (((hash >>> 32) * slots.length) >>> 32);
    }
}
