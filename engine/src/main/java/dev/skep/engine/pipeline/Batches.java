package dev.skep.engine.pipeline;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;

/// Cuts long runs of rows into batches.
public final class Batches {
    private Batches() {}

    /// Work on one batch's rows; false stops the run.
    @FunctionalInterface
    public interface Step {
        boolean take(int from, int count);
    }

    /// Calls `step` for each batch of `size` rows, taking back its scratch memory each time.
    public static boolean forEach(int size, Scratch scratch, Step step) {
        long mark = scratch.mark();
        for (int from = 0; from < size; from += Batch.MAX_ROWS) {
            boolean more = step.take(from, Math.min(Batch.MAX_ROWS, size - from));
            scratch.reset(mark);
            if (!more) {
                return false;
            }
        }
        return true;
    }
}
