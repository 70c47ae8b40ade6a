package dev.skep.engine.pipeline;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;

/// Takes one worker's batches.
@FunctionalInterface
public interface Sink {
    /// @param batch never empty, and valid only during this call
    /// @return false when no more rows are wanted
    boolean push(Batch batch);

    /// Pushes the first `count` of the ascending `rows`, if there are any.
    default boolean pushSelected(Batch batch, int[] rows, int count) {
        return count == 0 || push(count == batch.size() ? batch : batch.select(rows, count));
    }

    /// Pushes all `size` rows of stored columns, a batch at a time.
    default boolean pushAll(Column[] columns, int size, Scratch scratch) {
        return Batches.forEach(size, scratch, (from, count) -> push(Batch.slice(columns, from, count, scratch)));
    }
}
