package dev.skep.functions.collection;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.functions.row.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A set of the elements of one row's arrays, which points at them and copies nothing.
public final class ElementSet {
    private @Nullable FlatVector[] vectors = {};
    private int[] rows = {};
    private boolean[] taken = {};
    private int mask;

    /// Empties the set, with room for `capacity` elements.
    void clear(int capacity) {
        mask = 4 * Integer.highestOneBit(capacity + 1) - 1;
        if (rows.length <= mask) {
            vectors = new FlatVector[mask + 1];
            rows = new int[mask + 1];
            taken = new boolean[mask + 1];
        }
        Arrays.fill(rows, 0, mask + 1, -1);
    }

    /// False if the set has an equal element.
    boolean add(Value element) {
        int slot = slotOf(element);
        if (rows[slot] >= 0) {
            return false;
        }
        vectors[slot] = element.vector();
        rows[slot] = element.row();
        taken[slot] = false;
        return true;
    }

    void addAll(Value array) {
        for (int i = 0; i < array.length(); i++) {
            add(array.element(i));
        }
    }

    /// True the first time that it is called with one of the set's elements.
    boolean take(Value element) {
        int slot = slotOf(element);
        boolean first = rows[slot] >= 0 && !taken[slot];
        taken[slot] = true;
        return first;
    }

    private int slotOf(Value element) {
        int slot = (int) (element.hash() >>> 32) & mask;
        while (rows[slot] >= 0
                && Ordering.compare(Objects.requireNonNull(vectors[slot]), rows[slot], element.vector(), element.row())
                        != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
