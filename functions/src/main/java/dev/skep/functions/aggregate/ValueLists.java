package dev.skep.functions.aggregate;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;

/// Each group's values that are not NULL. All lie in one vector, and a group links its own from the newest back.
final class ValueLists implements Accumulator {
    /// Links lead all over memory, and the cache misses of different lists overlap.
    private static final int LISTS_AT_ONCE = 8;

    private final Type type;
    private final boolean distinct;
    private final VectorBuilder values;
    /// For each group its newest value, and for each value the one before it; both plus one.
    private int[] newest = {};

    private int[] previous = {};
    private int[] lengths = {};
    /// For distinct values: an open-addressed table of values plus one, and each value's group and hash.
    private int[] slots = new int[16];

    private int[] owners = {};
    private int[] hashes = {};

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
        if (!distinct && !input.mayHaveNulls()) {
            int first = appendRange(input, 0, count);
            for (int i = 0; i < count; i++) {
                link(groups[i], first + i);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            if (!input.isNull(i)) {
                append(groups[i], input, i);
            }
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        ArrayVector lists = (ArrayVector) partials;
        for (int i = 0; i < count; i++) {
            if (distinct) {
                for (int element = lists.starts()[i]; element < lists.ends()[i]; element++) {
                    append(groups[i], lists.elements(), element);
                }
            } else {
                for (int number = appendRange(lists.elements(), lists.starts()[i], lists.length(i));
                        number < values.size();
                        number++) {
                    link(groups[i], number);
                }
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
                + 4L * (2L * newest.length + previous.length + slots.length + 2L * owners.length);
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
        if (distinct && !claim(group, source, row, number)) {
            return;
        }
        values.append(source, row);
        previous = States.grown(previous, number + 1);
        link(group, number);
    }

    private void link(int group, int number) {
        previous[number] = newest[group];
        newest[group] = number + 1;
        lengths[group]++;
    }

    /// Enters the value in the table under `number`; false if its group has it already.
    private boolean claim(int group, FlatVector source, int row, int number) {
        if (2L * number >= slots.length) {
            slots = new int[2 * slots.length];
            for (int value = 0; value < number; value++) {
                int slot = hashes[value] & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = value + 1;
            }
        }
        int hash = (int) (Hashing.combine(Hashing.ofLong(group), Hashing.of(source, row)) >>> 32);
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int value = slots[slot] - 1;
            if (hashes[value] == hash
                    && owners[value] == group
                    && Ordering.compare(source, row, values.build(), value) == 0) {
                return false;
            }
        }
        slots[slot] = number + 1;
        owners = States.grown(owners, number + 1);
        hashes = States.grown(hashes, number + 1);
        owners[number] = group;
        hashes[number] = hash;
        return true;
    }
}
