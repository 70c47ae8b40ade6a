package dev.skep.engine.pipeline;

import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.plan.Symbol;
import org.jspecify.annotations.Nullable;

/// The rows at the start of a pipeline, as numbered morsels that any worker may take.
@FunctionalInterface
public interface Source {
    /// @return false if `sink` wanted no more rows
    boolean read(int morsel, Sink sink, Scratch scratch);

    /// For each morsel, certain bounds on a column; null unless all are known before reading.
    default LongRange @Nullable [] ranges(Symbol column) {
        return null;
    }
}
