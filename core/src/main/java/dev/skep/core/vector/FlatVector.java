package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// A vector with one array slot for each row. The slot of a NULL holds any value that is safe to read.
public sealed interface FlatVector extends Vector
        permits LongVector, DoubleVector, WideVector, BytesVector, ArrayVector, StructVector {
    /// True for each row that is NULL; null when none is.
    boolean @Nullable [] nulls();

    /// The same values under another NULL mask.
    FlatVector withNulls(boolean @Nullable [] nulls);

    @Override
    FlatVector slice(int from, int count, Scratch scratch);

    @Override
    FlatVector gather(int[] rows, int count, Scratch scratch);

    @Override
    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    @Override
    default boolean mayHaveNulls() {
        return nulls() != null;
    }

    @Override
    default FlatVector flatten(Scratch scratch) {
        return this;
    }
}
