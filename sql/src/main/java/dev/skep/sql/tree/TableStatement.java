package dev.skep.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Statements that make, change or remove a table.
public sealed interface TableStatement extends Statement {
    /// @param constraints those beside columns and those after them, in the order typed
    record CreateTable(
            TableName name,
            Flavor flavor,
            boolean temporary,
            boolean ifNotExists,
            Source source,
            List<Constraint> constraints,
            TableOptions options)
            implements TableStatement {}

    /// The word before `TABLE`.
    enum Flavor {
        PLAIN,
        EXTERNAL,
        MANAGED,
        TRANSACTIONAL
    }

    /// Where a new table's columns come from.
    sealed interface Source {}

    /// @param columns empty when the SerDe is to supply them
    record Columns(List<ColumnDefinition> columns) implements Source {}

    record AsQuery(Query query) implements Source {}

    record LikeTable(TableName table) implements Source {}

    record LikeFile(@Nullable Identifier format, String path) implements Source {}

    record DropTable(TableName name, boolean ifExists, boolean purge) implements TableStatement {}

    /// `ALTER TABLE`, and the forms of `ALTER VIEW` that tables have too.
    ///
    /// @param partition the partition that is named before the change
    record AlterTable(
            TableName name, boolean view, @Nullable PartitionSpec partition, Alteration change)
            implements TableStatement {}

    /// `MSCK`. It only reports unless `repair` is set.
    record RepairTable(
            TableName name,
            boolean repair,
            boolean add,
            boolean drop,
            @Nullable PartitionSpec filter) implements TableStatement {}

    /// @param columns empty for all, when `forColumns` is set
    record AnalyzeTable(
            TableName name,
            @Nullable PartitionSpec partition,
            boolean noScan,
            boolean forColumns,
            List<Identifier> columns)
            implements TableStatement {}

    record UndropTable(TableName name) implements TableStatement {}

    record RestoreTable(TableName name) implements TableStatement {}
}
