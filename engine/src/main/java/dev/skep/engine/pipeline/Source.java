package dev.skep.engine.pipeline;

import dev.skep.core.vector.Scratch;

/// The rows at the start of a pipeline, as numbered morsels that any worker may take.
@FunctionalInterface
public interface Source {
    /// @return false if `sink` wanted no more rows
    boolean read(int morsel, Sink sink, Scratch scratch);
}
