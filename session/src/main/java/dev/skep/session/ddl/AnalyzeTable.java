package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.show.ColumnProfile;
import dev.skep.session.show.ColumnStatistics;
import dev.skep.sql.tree.TableStatement;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.layout.FileSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/// `ANALYZE TABLE`: stores the counts of files, bytes and rows, and figures for columns, for people and other programs
/// to read. Skep's own plans do not need them.
public final class AnalyzeTable {
    /// A table without partitions, or one partition, with its files before it was counted.
    private record Part(Storage storage, List<FileStatus> files) {}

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
        PartitionSelection selection = new PartitionSelection(execution, table, analyze.partition());
        List<Partition> partitions = selection.atLeastOne();
        if (execution.warehouse().isRehearsing()) {
            return;
        }
        // These come before the listing of the rows, so that a write between the two shows as a change.
        Map<List<String>, Part> parts = new HashMap<>();
        if (table.isPartitioned()) {
            partitions.forEach(
                    each -> parts.put(each.values(), new Part(each.storage(), execution.dataFiles(each.storage()))));
        } else {
            parts.put(List.of(), new Part(table.storage(), execution.dataFiles(table.storage())));
        }
        Map<List<String>, FileSet> rows = new HashMap<>();
        if (!analyze.noScan() || !columns.isEmpty()) {
            FileSet listed = selection.files();
            listed.folders()
                    .forEach(folder ->
                            rows.put(folder.partitionValues(), new FileSet(table, List.of(folder), listed.listedAt())));
        }
        Map<List<String>, UnaryOperator<Map<String, String>>> changes = new HashMap<>();
        FileSet none = new FileSet(table, List.of(), System.currentTimeMillis());
        parts.forEach((values, part) ->
                changes.put(values, count(part, rows.getOrDefault(values, none), analyze.noScan(), columns)));
        execution.commit(commit -> {
            commit.lock(table);
            commit.inCatalog(() -> StoredCounts.change(catalog, table, changes));
        });
    }

    private long countRows(FileSet rows) {
        return (Long) Objects.requireNonNull(execution
                .collect(execution.plan("SELECT count(*)", rows))
                .getFirst()
                .getFirst());
    }

    /// Counts now, and returns the change to make under the table's lock: none if the files have changed by then.
    private UnaryOperator<Map<String, String>> count(
            Part part, FileSet rows, boolean noScan, List<TableColumn> columns) {
        List<FileStatus> files = part.files;
        Map<String, String> counts = new HashMap<>(StoredCounts.ofFiles(files));
        long rowCount = noScan && columns.isEmpty() ? 0 : countRows(rows);
        if (!noScan) {
            counts.put(Parameters.NUM_ROWS, Long.toString(rowCount));
        }
        Map<String, Map<String, String>> figures = new ColumnProfile(execution).compute(columns, rows, rowCount);
        return parameters -> {
            if (!execution.dataFiles(part.storage).equals(files)) {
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
