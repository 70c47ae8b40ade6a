package dev.skep.session.ddl;

import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.access.Privilege;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.show.ColumnStatistics;
import dev.skep.tables.fs.FileStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The figures of one table's columns, as clients of the metastore port read and write them.
public final class ForeignStatistics {
    private final Execution execution;
    private final Catalog catalog;
    private final Table table;

    public ForeignStatistics(Execution execution, Table table) {
        this.execution = execution;
        this.catalog = execution.catalog().shared();
        this.table = table;
    }

    /// Gives the figures of a column, or none.
    ///
    /// @param partition null for the table itself
    public Function<String, Map<String, String>> of(@Nullable Partition partition) {
        Map<String, String> parameters = partition == null ? table.parameters() : partition.parameters();
        if (!parameters.containsKey(Parameters.COLUMN_STATISTICS)) {
            return _ -> Map.of();
        }
        return new ColumnStatistics(
                parameters, execution.dataFiles(partition == null ? table.storage() : partition.storage()))::of;
    }

    /// @param figures by the values of a partition, which are none for the table itself, and then by column. No
    ///     figures remove those that are stored
    public void store(Map<List<String>, Map<String, Map<String, String>>> figures) {
        execution.permissions().require(Privilege.INSERT, table);
        if (table.isView() || figures.containsKey(List.<String>of()) == table.isPartitioned()) {
            throw Refusals.invalid(null, "Column statistics belong to a table without partitions, or to one partition");
        }
        Map<List<String>, Storage> storages = new HashMap<>();
        if (table.isPartitioned()) {
            catalog.partitions(table, figures.keySet()).forEach(each -> storages.put(each.values(), each.storage()));
        } else {
            storages.put(List.of(), table.storage());
        }
        Map<List<String>, UnaryOperator<Map<String, String>>> changes = new HashMap<>();
        storages.forEach((values, storage) ->
                changes.put(values, replacing(figures.getOrDefault(values, Map.of()), execution.dataFiles(storage))));
        execution.commit(commit -> {
            commit.lock(table);
            commit.inCatalog(() -> StoredCounts.change(catalog, table, changes));
        });
    }

    private UnaryOperator<Map<String, String>> replacing(
            Map<String, Map<String, String>> byColumn, List<FileStatus> files) {
        return parameters -> {
            ColumnStatistics statistics = new ColumnStatistics(parameters, files);
            byColumn.forEach((column, given) -> {
                statistics.remove(column);
                if (TableColumn.indexOf(table.columns(), column) >= 0) {
                    statistics.put(column, given);
                }
            });
            return statistics.parameters();
        };
    }
}
