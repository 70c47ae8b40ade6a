package dev.skep.sql.tree;

import java.util.List;

/// `SKEWED BY (...) ON (...)`. Each of `values` has one constant for each column.
public record Skew(List<Identifier> columns, List<List<Expr>> values, boolean storedAsDirectories) {}
