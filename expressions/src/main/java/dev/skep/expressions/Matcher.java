package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/// A test of rows from which both the rows that pass and a BOOLEAN vector can be had. For one thread.
interface Matcher {
    /// @param count how many rows were listed; those whose answer is NULL may be among them or not
    /// @param nulls the rows whose answer is NULL
    record Matches(int count, boolean @Nullable [] nulls) {}

    /// Lists the rows that pass, in ascending order.
    Matches match(Batch batch, int[] rows);
}
