package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Plan;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.SqlQuoting;
import dev.skep.session.show.ColumnProfile;
import dev.skep.session.show.ColumnStatistics;
import dev.skep.sql.tree.TableStatement;
import dev.skep.tables.fs.FileStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// `ANALYZE TABLE`: stores the counts of files, bytes and rows, and figures for columns, for people and other programs
/// to read. Skep's own plans do not need them.
public final class AnalyzeTable {
    private final Execution execution;
    private final Catalog catalog;

    public AnalyzeTable(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog();
    }

    public void run(TableStatement.AnalyzeTable analyze) {
        Table table = execution.storedTable(analyze.name(), "ANALYZE");
        List<String> named = Definitions.names(table.allColumns(), analyze.columns());
        List<TableColumn> columns = Lists.filter(
                table.columns(), column -> analyze.forColumns() && (named.isEmpty() || named.contains(column.name())));
        List<Partition> partitions = new PartitionSelection(execution, table, analyze.partition()).atLeastOne();
        if (execution.warehouse().isRehearsing()) {
            return;
        }
        List<Runnable> updates = new ArrayList<>();
        if (!table.isPartitioned()) {
            UnaryOperator<Map<String, String>> counts = count(table, null, analyze.noScan(), columns);
            updates.add(() -> {
                Table current = catalog.requireCurrent(table);
                catalog.alterTable(current.withParameters(counts.apply(current.parameters())));
            });
        } else {
            Map<List<String>, UnaryOperator<Map<String, String>>> counts = new HashMap<>();
            partitions.forEach(
                    partition -> counts.put(partition.values(), count(table, partition, analyze.noScan(), columns)));
            updates.add(() -> catalog.putPartitions(
                    table,
                    Lists.map(
                            catalog.partitions(table, counts.keySet()),
                            current -> current.withParameters(Objects.requireNonNull(counts.get(current.values()))
                                    .apply(current.parameters())))));
        }
        execution.commit(commit -> {
            commit.lock(table);
            updates.forEach(commit::inCatalog);
        });
    }

    /// Counts now, and returns the change to make under the table's lock: none if the files have changed by then.
    private UnaryOperator<Map<String, String>> count(
            Table table, @Nullable Partition partition, boolean noScan, List<TableColumn> columns) {
        Storage storage = partition == null ? table.storage() : partition.storage();
        List<FileStatus> files = execution.dataFiles(storage);
        Map<String, String> counts = new HashMap<>();
        counts.put(Parameters.NUM_FILES, Integer.toString(files.size()));
        counts.put(
                Parameters.TOTAL_SIZE,
                Long.toString(files.stream().mapToLong(FileStatus::length).sum()));
        if (!noScan) {
            Plan rows = execution.plan("SELECT count(*) FROM " + SqlQuoting.rowsOf(table, partition));
            counts.put(
                    Parameters.NUM_ROWS,
                    String.valueOf(execution.collect(rows).getFirst().getFirst()));
        }
        Map<String, Map<String, String>> figures = new HashMap<>();
        columns.forEach(
                column -> figures.put(column.name(), new ColumnProfile(execution).compute(table, partition, column)));
        return parameters -> {
            if (!execution.dataFiles(storage).equals(files)) {
                return parameters;
            }
            Map<String, String> counted = parameters.entrySet().containsAll(counts.entrySet())
                    ? parameters
                    : Parameters.with(Definitions.withoutStatistics(parameters), counts);
            if (figures.isEmpty()) {
                return counted;
            }
            ColumnStatistics statistics = new ColumnStatistics(counted, files);
            figures.forEach(statistics::put);
            return statistics.parameters();
        };
    }
}
