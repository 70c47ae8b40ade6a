package dev.skep.expressions;

import dev.skep.core.vector.Batch;

/// Finds the rows of a batch for which a condition is TRUE. For one thread.
public interface Selector {
    /// Writes their numbers to `rows` in ascending order, and returns how many there are. `rows` has room for the
    /// whole batch, and any of that room may be written to.
    int select(Batch batch, int[] rows);
}
