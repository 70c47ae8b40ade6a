package dev.skep.functions;

import dev.skep.core.Environment;

/// A scalar function that works on whole vectors: for the few whose loops matter too much to be generated, or that
/// only rearrange their arguments' arrays.
public interface VectorFunction extends Definition {
    Kernel kernel(BoundFunction function, Environment environment);
}
