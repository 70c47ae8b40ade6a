package dev.skep.functions;

import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Computes a table function. For one thread.
public interface Generator {
    /// Rows that were made, valid as long as the arguments are.
    ///
    /// @param size may be more than fits one batch
    /// @param sourceRows for each row, the row of the arguments that made it, in ascending order
    record Generated(int size, int[] sourceRows, Column[] columns) {}

    Generated generate(Vector[] arguments, int count, Scratch scratch);

    /// Whether [#finish] must be called.
    default boolean needsFinish() {
        return false;
    }

    /// The rows that were held back until the input ended. Their source is row 0, which stands for the last one.
    default Generated finish() {
        return new Generated(0, new int[0], new Column[0]);
    }
}
