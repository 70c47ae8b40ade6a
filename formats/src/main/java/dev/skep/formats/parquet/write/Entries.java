package dev.skep.formats.parquet.write;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import java.util.Arrays;

/// The levels of some rows at one field of the schema. Each entry is a value, or else a NULL or an empty array at or
/// above the field.
///
/// @param definition the level of an entry that is a value
/// @param repetition how many arrays and maps lie above the field
record Entries(int count, int[] definitions, int definition, int[] repetitions, int repetition) {
    /// Those of an optional field here, which has one of `values` for each entry that is a value.
    Entries defining(FlatVector values, Scratch scratch) {
        boolean[] nulls = values.nulls();
        int[] defined = scratch.ints(count);
        if (nulls == null && values.size() == count) {
            Arrays.fill(defined, 0, count, definition + 1);
        } else {
            int next = 0;
            for (int i = 0; i < count; i++) {
                int level = definitions[i];
                defined[i] = level == definition && (nulls == null || !nulls[next++]) ? level + 1 : level;
            }
        }
        return new Entries(count, defined, definition + 1, repetitions, repetition);
    }

    /// Those of the `elements` of `arrays`, of which there is one for each entry that is a value.
    Entries repeating(ArrayVector arrays, int elements, Scratch scratch) {
        int[] defined = scratch.ints(Math.addExact(count, elements));
        int[] repeated = scratch.ints(count + elements);
        int size = 0;
        int next = 0;
        for (int i = 0; i < count; i++) {
            int length = definitions[i] == definition ? arrays.length(next++) : 0;
            defined[size] = length > 0 ? definition + 1 : definitions[i];
            repeated[size++] = repetitions[i];
            for (int element = 1; element < length; element++) {
                defined[size] = definition + 1;
                repeated[size++] = repetition + 1;
            }
        }
        return new Entries(size, defined, definition + 1, repeated, repetition + 1);
    }
}
