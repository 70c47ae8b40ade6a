package dev.skep.sql.tree;

import org.jspecify.annotations.Nullable;

/// One key of `ORDER BY` or `SORT BY`.
///
/// @param nullsFirst null when neither `NULLS FIRST` nor `NULLS LAST` was written
public record SortItem(
        Expr key, boolean descending, @Nullable Boolean nullsFirst) {}
