package dev.skep.sql.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The clauses that follow the columns of a new table or materialized view.
///
/// @param partitionColumns `PARTITIONED BY (day STRING)`
/// @param partitionNames `PARTITIONED BY (day)` or `PARTITIONED ON (day)`, which name columns of a query
public record TableOptions(
        @Nullable String comment,
        List<ColumnDefinition> partitionColumns,
        List<Identifier> partitionNames,
        @Nullable Buckets buckets,
        @Nullable Skew skew,
        @Nullable RowFormat rowFormat,
        @Nullable StoredAs storedAs,
        @Nullable String location,
        Map<String, String> properties) {}
