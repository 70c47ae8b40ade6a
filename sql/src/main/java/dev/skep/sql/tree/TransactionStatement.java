package dev.skep.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Statements about transactions, locks and compactions.
public sealed interface TransactionStatement extends Statement {
    record ShowTransactions() implements TransactionStatement {}

    record ShowLocks(
            @Nullable Identifier database,
            @Nullable TableName table,
            @Nullable PartitionSpec partition,
            boolean extended)
            implements TransactionStatement {}

    /// Each part that is not null narrows the list.
    record ShowCompactions(
            @Nullable Long id,
            @Nullable Identifier database,
            @Nullable TableName table,
            @Nullable PartitionSpec partition,
            @Nullable String pool,
            @Nullable String type,
            @Nullable String state,
            List<ColumnOrder> orderBy,
            @Nullable Long limit)
            implements TransactionStatement {}

    record AbortTransactions(List<Long> ids) implements TransactionStatement {}

    record AbortCompactions(List<Long> ids) implements TransactionStatement {}
}
