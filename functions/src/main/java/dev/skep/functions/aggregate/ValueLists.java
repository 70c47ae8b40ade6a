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
            for (int element = lists.starts()[i]; element < lists.ends()[i]; element++) {
                append(groups[i], lists.elements(), element);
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
        for (int i = 0; i < count; i++) {
            for (int place = ends[i], value = newest[from + i]; value != 0; value = previous[value - 1]) {
                rows[--place] = value - 1;
            }
        }
        return new ArrayVector(count, values.build().gather(rows, total, scratch), starts, ends, null);
    }

    @Override
    public long retainedBytes() {
        return values.build().retainedBytes()
                + 4L * (2L * newest.length + previous.length + slots.length + 2L * owners.length);
    }

    private void append(int group, FlatVector source, int row) {
        int number = values.size();
        if (distinct && !claim(group, source, row, number)) {
            return;
        }
        values.append(source, row);
        previous = States.grown(previous, number + 1);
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
