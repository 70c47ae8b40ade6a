package dev.skep.functions;

/// Where in a query a function may stand.
public enum FunctionKind {
    SCALAR,
    AGGREGATE,
    /// Needs `OVER`. Aggregates may have one too.
    WINDOW,
    TABLE
}
