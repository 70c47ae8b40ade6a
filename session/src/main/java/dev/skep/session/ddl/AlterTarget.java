package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.PartitionSpec;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What an `ALTER TABLE` that changes only the catalog applies to: the table, or the partitions that it names.
/// Made and used within one transaction, so that no change by another process is overwritten.
final class AlterTarget {
    private final Execution execution;
    private final Table table;
    private final @Nullable PartitionSpec partition;

    AlterTarget(Execution execution, Table table, @Nullable PartitionSpec partition) {
        this.execution = execution;
        this.table = table;
        this.partition = partition;
    }

    Table table() {
        return table;
    }

    boolean namesPartitions() {
        return partition != null;
    }

    /// The table, for a change that a partition cannot have.
    Table wholeTable() {
        if (partition != null) {
            throw Refusals.invalid(partition.position(), "This change applies to a whole table, not to a partition");
        }
        return table;
    }

    void save(Table changed) {
        Map<String, String> parameters = changed.columns().equals(table.columns())
                ? changed.parameters()
                : Parameters.withoutColumnStatistics(changed.parameters());
        execution.catalog().alterTable(Definitions.checked(changed.withParameters(modified(parameters))));
    }

    /// @param changesRows whether the stored counts of files and rows may stop being true
    void changeStorage(UnaryOperator<Storage> change, boolean changesRows) {
        change(change, changesRows ? Definitions::withoutStatistics : UnaryOperator.identity());
    }

    void changeParameters(UnaryOperator<Map<String, String>> change) {
        change(UnaryOperator.identity(), change);
    }

    private void change(UnaryOperator<Storage> storage, UnaryOperator<Map<String, String>> parameters) {
        if (partition == null) {
            save(table.withStorage(storage.apply(table.storage()))
                    .withParameters(parameters.apply(table.parameters())));
            return;
        }
        execution
                .catalog()
                .putPartitions(
                        table,
                        Lists.map(
                                new PartitionSelection(execution, table, partition).atLeastOne(),
                                each -> each.withStorage(storage.apply(each.storage()))
                                        .withParameters(modified(parameters.apply(each.parameters())))));
    }

    private Map<String, String> modified(Map<String, String> parameters) {
        return Parameters.with(
                Definitions.stamped(execution, parameters),
                Map.of(
                        "last_modified_by",
                        execution.session().user(),
                        "last_modified_time",
                        Long.toString(execution.now())));
    }
}
