package dev.skep.functions;

import dev.skep.core.Environment;

/// A function that makes any number of rows of each row. Its result type is a struct of its columns.
public interface TableFunction extends Definition {
    Generator generator(BoundFunction function, Environment environment);
}
