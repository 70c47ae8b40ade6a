package dev.skep.functions;

import dev.skep.core.Environment;
import dev.skep.functions.aggregate.Accumulator;

/// A function that folds the rows of a group into one value.
public interface AggregateFunction extends Definition {
    Accumulator accumulator(BoundFunction function, Environment environment);
}
