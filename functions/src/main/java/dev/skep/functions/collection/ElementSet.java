package dev.skep.functions.collection;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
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
    /// Members plus one, by hash; unused if `mask` is 0.
    private int[] slots = {};

    private int mask;

    /// Empties the set, with room for `capacity` elements.
    void clear(int capacity) {
        size = 0;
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

    /// False if the set has an equal element.
    boolean add(Value element) {
        long hash = element.hash();
        if (find(element, hash) >= 0) {
            return false;
        }
        if (vectors[size] != element.vector()) { // A reference store costs a write barrier.
            vectors[size] = element.vector();
        }
        rows[size] = element.row();
        hashes[size] = hash;
        taken[size++] = false;
        if (mask != 0) {
            slots[slotOf(element, hash)] = size;
        }
        return true;
    }

    void addAll(Value array) {
        for (int i = 0, length = array.length(); i < length; i++) {
            add(array.element(i));
        }
    }

    /// True the first time that it is called with one of the set's elements.
    boolean take(Value element) {
        int member = find(element, element.hash());
        if (member < 0 || taken[member]) {
            return false;
        }
        taken[member] = true;
        return true;
    }

    private int find(Value element, long hash) {
        if (mask != 0) {
            return slots[slotOf(element, hash)] - 1;
        }
        int member = size - 1;
        while (member >= 0 && !is(member, element, hash)) {
            member--;
        }
        return member;
    }

    private int slotOf(Value element, long hash) {
        int slot = (int) (hash >>> 32) & mask;
        while (slots[slot] != 0 && !is(slots[slot] - 1, element, hash)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean is(int member, Value element, long hash) {
        return hashes[member] == hash
                && Ordering.compare(
                                Objects.requireNonNull(vectors[member]), rows[member], element.vector(), element.row())
                        == 0;
    }
}
