package dev.skep.sql.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Statements about views. Renaming one, or changing its properties or partitions, is a `TableStatement.AlterTable`.
public sealed interface ViewStatement extends Statement {
    /// @param text the query as it was typed
    record CreateView(
            TableName name,
            boolean orReplace,
            boolean ifNotExists,
            List<ViewColumn> columns,
            @Nullable String comment,
            List<Identifier> partitionedOn,
            Map<String, String> properties,
            Query query,
            String text)
            implements ViewStatement {}

    record ViewColumn(Identifier name, @Nullable String comment) {}

    /// `ALTER VIEW name AS query`.
    record RedefineView(TableName name, Query query, String text) implements ViewStatement {}

    record DropView(TableName name, boolean materialized, boolean ifExists) implements ViewStatement {}

    /// `CLUSTERED ON (c)` arrives as `distributedOn` and `sortedOn` both.
    record CreateMaterializedView(
            TableName name,
            boolean ifNotExists,
            boolean rewriteEnabled,
            List<Identifier> distributedOn,
            List<Identifier> sortedOn,
            TableOptions options,
            Query query,
            String text)
            implements ViewStatement {}

    record RebuildMaterializedView(TableName name) implements ViewStatement {}

    record SetRewrite(TableName name, boolean enabled) implements ViewStatement {}
}
