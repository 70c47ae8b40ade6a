package dev.skep.sql.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What an `ALTER TABLE` does.
public sealed interface Alteration {
    record Rename(TableName to) implements Alteration {}

    record SetProperties(Map<String, String> properties) implements Alteration {}

    record UnsetProperties(List<String> keys, boolean ifExists) implements Alteration {}

    record SetOwner(Owner owner) implements Alteration {}

    /// @param replace whether it is `REPLACE COLUMNS`
    record AddColumns(List<ColumnDefinition> columns, List<Constraint> constraints, boolean replace, boolean cascade)
            implements Alteration {}

    record ChangeColumn(
            Identifier name,
            ColumnDefinition to,
            List<Constraint> constraints,
            boolean first,
            @Nullable Identifier after,
            boolean cascade)
            implements Alteration {}

    record DropColumn(Identifier name, boolean ifExists, boolean cascade) implements Alteration {}

    /// `UPDATE COLUMNS`: takes the columns from the SerDe again.
    record UpdateColumns(boolean cascade) implements Alteration {}

    /// `PARTITION COLUMN (day DATE)`.
    record ChangePartitionColumn(ColumnDefinition column) implements Alteration {}

    record AddConstraint(Constraint constraint) implements Alteration {}

    record DropConstraint(Identifier name) implements Alteration {}

    record AddPartitions(List<NewPartition> partitions, boolean ifNotExists) implements Alteration {}

    record NewPartition(PartitionSpec spec, @Nullable String location) {}

    record DropPartitions(List<PartitionSpec> partitions, boolean ifExists, boolean purge) implements Alteration {}

    record RenamePartition(PartitionSpec to) implements Alteration {}

    /// Moves a partition here from `source`.
    record ExchangePartition(PartitionSpec partition, TableName source) implements Alteration {}

    record SetSerde(String className, Map<String, String> properties) implements Alteration {}

    record SetSerdeProperties(Map<String, String> properties) implements Alteration {}

    record UnsetSerdeProperties(List<String> keys) implements Alteration {}

    record SetFileFormat(StoredAs format) implements Alteration {}

    record SetLocation(String location) implements Alteration {}

    /// @param buckets null for `NOT CLUSTERED`
    record SetBuckets(@Nullable Buckets buckets) implements Alteration {}

    /// `INTO n BUCKETS`.
    record SetBucketCount(int count) implements Alteration {}

    record NotSorted() implements Alteration {}

    /// @param skew null for `NOT SKEWED`
    record SetSkew(@Nullable Skew skew) implements Alteration {}

    record NotStoredAsDirectories() implements Alteration {}

    record SetSkewedLocations(List<SkewedLocation> locations) implements Alteration {}

    record SkewedLocation(List<Expr> values, String location) {}

    /// @param column null for the statistics of the table or partition itself
    record UpdateStatistics(@Nullable Identifier column, Map<String, String> values) implements Alteration {}

    record Touch(List<PartitionSpec> partitions) implements Alteration {}

    /// `ARCHIVE`, or `UNARCHIVE` when `undo` is set.
    record Archive(List<PartitionSpec> partitions, boolean undo) implements Alteration {}

    record Concatenate() implements Alteration {}

    /// @param kind `minor`, `major` or `rebalance`, as typed
    record Compact(
            String kind,
            @Nullable Integer buckets,
            boolean andWait,
            @Nullable String pool,
            Map<String, String> properties,
            List<ColumnOrder> orderBy)
            implements Alteration {}

    /// `CONVERT TO ACID`.
    record Convert(Identifier to, Map<String, String> properties) implements Alteration {}
}
