package dev.skep.sql.tree;

/// A column of `SORTED BY`.
public record ColumnOrder(Identifier name, boolean descending) {}
