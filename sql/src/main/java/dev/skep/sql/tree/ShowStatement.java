package dev.skep.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// `SHOW` and `DESCRIBE`. A `pattern` is as typed, with or without `LIKE` before it.
public sealed interface ShowStatement extends Statement {
    record ShowDatabases(@Nullable String pattern) implements ShowStatement {}

    /// @param tableType from `WHERE table_type = '...'`
    record ShowTables(
            Listed listed,
            boolean extended,
            @Nullable Identifier database,
            @Nullable String pattern,
            @Nullable String tableType)
            implements ShowStatement {}

    enum Listed {
        TABLES,
        VIEWS,
        MATERIALIZED_VIEWS
    }

    record ShowTableExtended(
            @Nullable Identifier database,
            String pattern,
            @Nullable PartitionSpec partition) implements ShowStatement {}

    record ShowColumns(
            TableName table, boolean sorted, @Nullable String pattern) implements ShowStatement {}

    record ShowPartitions(
            TableName table,
            @Nullable PartitionSpec partition,
            @Nullable Expr where,
            List<ColumnOrder> orderBy,
            @Nullable Long limit)
            implements ShowStatement {}

    record ShowTableProperties(TableName table, @Nullable String key) implements ShowStatement {}

    record ShowCreateTable(TableName table) implements ShowStatement {}

    record ShowCreateDatabase(Identifier name) implements ShowStatement {}

    record ShowFunctions(@Nullable String pattern) implements ShowStatement {}

    record ShowConf(String key) implements ShowStatement {}

    record ShowTrash() implements ShowStatement {}

    /// @param columnPath a column, then fields or `$elem$`, `$key$` and `$value$` inside it; empty for the table.
    ///     `DESCRIBE a.b` always arrives as table `b` of database `a`.
    record DescribeTable(
            TableName table, Detail detail, @Nullable PartitionSpec partition, List<Identifier> columnPath)
            implements ShowStatement {}

    enum Detail {
        PLAIN,
        EXTENDED,
        FORMATTED
    }

    record DescribeDatabase(Identifier name, boolean extended) implements ShowStatement {}

    /// @param name a function's name, or an operator such as `+`
    record DescribeFunction(String name, boolean extended) implements ShowStatement {}
}
