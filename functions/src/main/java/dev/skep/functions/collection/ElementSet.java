package dev.skep.functions.collection;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.row.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A set of the elements of one row's arrays, which points at them and copies nothing.
public final class ElementSet {
    /// So few are found more quickly by looking at all their hashes.
    private static final int MOST_WITHOUT_TABLE = 16;

    private @Nullable FlatVector[] vectors = {};
    private int[] rows = {};
    private long[] hashes = {};
    private boolean[] taken = {};
    private int size;

    /// A bit for the top six bits of each member's hash, which spares most searches for what a small set lacks.
    private long filter;
    /// Members plus one, by hash; unused if `mask` is 0.
    private int[] slots = {};

    private int mask;

    /// Whether the members are few integers, which `hashes` and `filter` then hold in place of their hashes.
    private boolean integers;

    /// Empties the set, for [#addAll] of these two arrays, which may be the same.
    void clearFor(Value first, Value second) {
        clear(first == second ? first.length() : first.length() + second.length());
        integers = mask == 0 && hasIntegers(first) && hasIntegers(second);
    }

    /// Empties the set, with room for `capacity` elements.
    void clear(int capacity) {
        integers = false;
        size = 0;
        filter = 0;
        if (rows.length < capacity) {
            vectors = new FlatVector[2 * capacity];
            rows = new int[2 * capacity];
            hashes = new long[2 * capacity];
            taken = new boolean[2 * capacity];
            slots = new int[8 * capacity];
        }
        mask = capacity <= MOST_WITHOUT_TABLE ? 0 : 4 * Integer.highestOneBit(capacity) - 1;
        if (mask != 0) {
            Arrays.fill(slots, 0, mask + 1, 0);
        }
    }

    /// Adds the elements of `array`, and appends those that the set did not have to `added`.
    void addAll(Value array, @Nullable VectorBuilder added) {
        ArrayVector arrays = (ArrayVector) array.vector();
        int start = arrays.starts()[array.row()];
        int end = arrays.ends()[array.row()];
        if (integers) {
            addIntegers((LongVector) arrays.elements(), start, end, added);
        } else {
            addAny(arrays.elements(), start, end, added);
        }
    }

    private void addIntegers(LongVector elements, int start, int end, @Nullable VectorBuilder added) {
        long[] members = hashes;
        int count = size;
        long bits = filter;
        for (int row = start; row < end; row++) {
            long value = elements.values()[row];
            int member = (bits >>> value & 1) == 0 ? count : 0;
            while (member < count && members[member] != value) {
                member++;
            }
            if (member == count) {
                members[count++] = value;
                bits |= 1L << value;
                if (added != null) {
                    added.append(elements, row);
                }
            }
        }
        size = count;
        filter = bits;
    }

    private void addAny(FlatVector elements, int start, int end, @Nullable VectorBuilder added) {
        for (int row = start; row < end; row++) {
            long hash = Hashing.of(elements, row);
            if (!mayHave(hash) || find(elements, row, hash) < 0) {
                add(elements, row, hash);
                if (added != null) {
                    added.append(elements, row);
                }
            }
        }
    }

    /// Appends the elements of `array` that are in the set to `out`, each only the first time that it comes.
    void takeAll(Value array, VectorBuilder out) {
        ArrayVector arrays = (ArrayVector) array.vector();
        FlatVector elements = arrays.elements();
        for (int row = arrays.starts()[array.row()], end = arrays.ends()[array.row()]; row < end; row++) {
            long hash = Hashing.of(elements, row);
            int member = mayHave(hash) ? find(elements, row, hash) : -1;
            if (member >= 0 && !taken[member]) {
                taken[member] = true;
                out.append(elements, row);
            }
        }
    }

    private static boolean hasIntegers(Value array) {
        return ((ArrayVector) array.vector()).elements() instanceof LongVector longs && !longs.mayHaveNulls();
    }

    private boolean mayHave(long hash) {
        return (filter >>> (hash >>> 58) & 1) != 0;
    }

    private void add(FlatVector vector, int row, long hash) {
        if (vectors[size] != vector) { // A reference store costs a write barrier.
            vectors[size] = vector;
        }
        rows[size] = row;
        hashes[size] = hash;
        taken[size++] = false;
        filter |= 1L << (hash >>> 58);
        if (mask != 0) {
            slots[slotOf(vector, row, hash)] = size;
        }
    }

    private int find(FlatVector vector, int row, long hash) {
        if (mask != 0) {
            return slots[slotOf(vector, row, hash)] - 1;
        }
        int member = size - 1;
        while (member >= 0 && !is(member, vector, row, hash)) {
            member--;
        }
        return member;
    }

    private int slotOf(FlatVector vector, int row, long hash) {
        int slot = (int) (hash >>> 32) & mask;
        while (slots[slot] != 0 && !is(slots[slot] - 1, vector, row, hash)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean is(int member, FlatVector vector, int row, long hash) {
        return hashes[member] == hash
                && Ordering.compare(Objects.requireNonNull(vectors[member]), rows[member], vector, row) == 0;
    }
}
