package dev.skep.engine.aggregate;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/// The keys of each group, in the order of their numbers.
final class GroupKeys {
    private final VectorBuilder[] builders;
    private final FlatVector[] vectors;
    private int size;

    GroupKeys(List<Type> types) {
        builders = Lists.map(types, VectorBuilder::of).toArray(new VectorBuilder[0]);
        vectors = new FlatVector[builders.length];
        Arrays.setAll(vectors, k -> builders[k].build());
    }

    int size() {
        return size;
    }

    FlatVector[] vectors() {
        return vectors;
    }

    Vector[] slice(int from, int count, Scratch scratch) {
        Vector[] sliced = new Vector[vectors.length];
        for (int k = 0; k < sliced.length; k++) {
            sliced[k] = vectors[k].slice(from, count, scratch);
        }
        return sliced;
    }

    /// Adds a group for each of the first `count` of `rows`.
    void append(Vector[] keys, int[] rows, int count, Scratch scratch) {
        for (int k = 0; k < builders.length && count > 0; k++) {
            builders[k].appendAll(keys[k].gather(rows, count, scratch).flatten(scratch));
            vectors[k] = builders[k].build();
        }
        size += count;
    }

    long retainedBytes() {
        long bytes = 0;
        for (FlatVector vector : vectors) {
            bytes += vector.retainedBytes();
        }
        return bytes;
    }
}
