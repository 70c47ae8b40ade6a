package dev.skep.sql.tree;

import java.util.List;

/// `CLUSTERED BY (...) SORTED BY (...) INTO n BUCKETS`.
///
/// @param count -1 when `INTO n BUCKETS` was left out
public record Buckets(List<Identifier> columns, List<ColumnOrder> sortedBy, int count) {}
