package dev.skep.formats.encoding;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;

/// A file of columns holds nothing for a NULL, and the elements of arrays one after another.
public final class Dense {
    private Dense() {}

    /// The rows that are not NULL.
    public static FlatVector values(FlatVector vector, Scratch scratch) {
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return vector;
        }
        int[] kept = scratch.ints(vector.size());
        int count = 0;
        for (int row = 0; row < vector.size(); row++) {
            kept[count] = row;
            count += nulls[row] ? 0 : 1;
        }
        return count == vector.size()
                ? vector.withNulls(null)
                : vector.withNulls(null).gather(kept, count, scratch);
    }

    /// Just the elements of these rows, which may be few of those that the vector points into.
    ///
    /// @param arrays none is NULL
    public static FlatVector elements(ArrayVector arrays, Scratch scratch) {
        int total = 0;
        for (int row = 0; row < arrays.size(); row++) {
            total = Math.addExact(total, arrays.length(row));
        }
        int[] used = scratch.ints(total);
        int count = 0;
        for (int row = 0; row < arrays.size(); row++) {
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                used[count++] = i;
            }
        }
        return arrays.elements().gather(used, total, scratch);
    }
}
