package dev.skep.functions.aggregate;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Prefetch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;

/// Each group's values that are not NULL. All lie in one vector, and a group links its own from the newest back.
final class ValueLists implements Accumulator {
    /// Links lead all over memory, and the cache misses of different lists overlap.
    private static final int LISTS_AT_ONCE = 8;

    private static final long HASH_BITS = -1L << Integer.SIZE;

    private final Type type;
    private final boolean distinct;
    private final VectorBuilder values;
    /// For each group its newest value, and for each value the one before it; both plus one.
    private int[] newest = {};

    private int[] previous = {};
    private int[] lengths = {};
    /// For distinct values: an open-addressed table, in which a slot has a value's hash above its number plus one, and
    /// each value's group. The top bits of a hash choose its slot, so growing the table goes through it in order.
    private long[] slots = new long[16];

    private int[] owners = {};

    /// How many values are in `slots`. Those that were merged in are entered only when it is next needed.
    private int entered;

    ValueLists(Type type, boolean distinct) {
        this.type = type;
        this.distinct = distinct;
        values = VectorBuilder.of(type);
    }

    @Override
    public Type partialType() {
        return new ArrayType(type);
    }

    @Override
    public void ensureGroups(int count) {
        newest = States.grown(newest, count);
        lengths = States.grown(lengths, count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        FlatVector input = arguments[0].flatten(scratch);
        if (distinct) {
            addDistinct(groups, count, input, scratch);
        } else if (input.mayHaveNulls()) {
            for (int i = 0; i < count; i++) {
                if (!input.isNull(i)) {
                    append(groups[i], input, i);
                }
            }
        } else {
            int first = appendRange(input, 0, count);
            for (int i = 0; i < count; i++) {
                link(groups[i], first + i);
            }
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        ArrayVector lists = (ArrayVector) partials;
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            if (!distinct || lengths[group] == 0) {
                int first = appendRange(lists.elements(), lists.starts()[i], lists.length(i));
                for (int number = first; number < values.size(); number++) {
                    link(group, number);
                }
            } else if (lengths[group] / 2 <= lists.length(i)) {
                mergeLongList(group, lists.elements(), lists.starts()[i], lists.ends()[i]);
            } else {
                long mark = scratch.mark();
                int length = lists.length(i);
                addDistinct(
                        Slots.repeat(group, length, scratch),
                        length,
                        lists.elements().slice(lists.starts()[i], length, scratch),
                        scratch);
                scratch.reset(mark);
            }
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return results(from, count, scratch);
    }

    @Override
    public ArrayVector results(int from, int count, Scratch scratch) {
        int[] starts = scratch.ints(count);
        int[] ends = scratch.ints(count);
        int total = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = total;
            total += lengths[from + i];
            ends[i] = total;
        }
        int[] rows = scratch.ints(total);
        for (int first = 0; first < count; first += LISTS_AT_ONCE) {
            follow(from, first, Math.min(count, first + LISTS_AT_ONCE), starts, ends, rows);
        }
        return new ArrayVector(count, values.build().gather(rows, total, scratch), starts, ends, null);
    }

    @Override
    public long retainedBytes() {
        return values.build().retainedBytes()
                + 4L * (2L * newest.length + previous.length + 2L * slots.length + owners.length);
    }

    /// Fills in the rows of the lists from `first` up to `last`, a step along each in turn.
    private void follow(int from, int first, int last, int[] starts, int[] ends, int[] rows) {
        int longest = 0;
        for (int i = first; i < last; i++) {
            if (ends[i] > starts[i]) {
                rows[ends[i] - 1] = newest[from + i] - 1;
            }
            longest = Math.max(longest, ends[i] - starts[i]);
        }
        for (int step = 2; step <= longest; step++) {
            for (int i = first; i < last; i++) {
                int place = ends[i] - step;
                if (place >= starts[i]) {
                    rows[place] = previous[rows[place + 1]] - 1;
                }
            }
        }
    }

    /// Returns the number of the first value, and leaves them all to be linked.
    private int appendRange(FlatVector source, int from, int count) {
        values.appendRange(source, from, count);
        previous = States.grown(previous, values.size());
        return values.size() - count;
    }

    private void append(int group, FlatVector source, int row) {
        int number = values.size();

        values.append(source, row);
        previous = States.grown(previous, number + 1);
        link(group, number);
    }

    private void link(int group, int number) {
        if (distinct) {
            owners = States.grown(owners, number + 1);
            owners[number] = group;
        }
        previous[number] = newest[group];
        newest[group] = number + 1;
        lengths[group]++;
    }

    /// Adds distinct values by way of a table of this group's alone, which stays in the processor's cache.
    private void mergeLongList(int group, FlatVector source, int start, int end) {
        FlatVector held = values.build();
        long[] table = new long[4 * Integer.highestOneBit(lengths[group])];
        for (int value = newest[group]; value != 0; value = previous[value - 1]) {
            enter((Hashing.of(held, value - 1) & HASH_BITS) | value, table);
        }
        for (int row = start; row < end; row++) {
            if (table[find(table, Hashing.of(source, row) & HASH_BITS, group, source, row)] == 0) {
                append(group, source, row);
            }
        }
    }

    private void addDistinct(int[] groups, int count, FlatVector input, Scratch scratch) {
        growTable(count);
        for (FlatVector held = values.build(); entered < held.size(); entered++) {
            enter(hash(owners[entered], Hashing.of(held, entered)) | (entered + 1), slots);
        }
        long[] hashes = Hashing.ofAll(input, scratch);
        int[] places = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            hashes[i] = hash(groups[i], hashes[i]);
            places[i] = place(hashes[i], slots);
        }
        Prefetch.elements(slots, places, count);
        for (int i = 0; i < count; i++) {
            if (!input.isNull(i)) {
                int slot = find(slots, hashes[i], groups[i], input, i);
                if (slots[slot] == 0) {
                    append(groups[i], input, i);
                    slots[slot] = hashes[i] | ++entered;
                }
            }
        }
    }

    /// The slot of this value of this group, or the empty one where it belongs.
    private int find(long[] table, long hash, int group, FlatVector source, int row) {
        int slot = place(hash, table);
        while (table[slot] != 0
                && !((table[slot] & HASH_BITS) == hash && is((int) table[slot] - 1, group, source, row))) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private boolean is(int value, int group, FlatVector source, int row) {
        return owners[value] == group && Ordering.compare(source, row, values.build(), value) == 0;
    }

    /// Makes room for `more` values. The table may be three quarters full, since a probe mostly reads only slots.
    private void growTable(int more) {
        long needed = 4L * (values.size() + more) / 3 + 1;
        if (needed <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = new long[Math.toIntExact(2 * Long.highestOneBit(needed - 1))];
        for (long entry : old) {
            if (entry != 0) {
                enter(entry, slots);
            }
        }
    }

    private static void enter(long entry, long[] table) {
        int slot = place(entry, table);
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = entry;
    }

    private static long hash(int group, long valueHash) {
        return Hashing.combine(Hashing.ofLong(group), valueHash) & HASH_BITS;
    }

    private static int place(long hash, long[] table) {
        return (int) (hash >>> (Long.SIZE - Integer.numberOfTrailingZeros(table.length)));
    }
}
