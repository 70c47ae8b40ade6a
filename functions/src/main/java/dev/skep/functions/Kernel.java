package dev.skep.functions;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Computes a scalar function for many rows. For one thread.
public interface Kernel {
    /// The results for `size` rows. Memory that does not come from `scratch` is never used again for another result.
    Vector apply(Vector[] arguments, int size, Scratch scratch);
}
