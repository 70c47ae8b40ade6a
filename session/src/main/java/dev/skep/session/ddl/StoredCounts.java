package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/// The statistics that lie among the parameters of tables and partitions.
final class StoredCounts {
    private StoredCounts() {}

    static Map<String, String> ofFiles(List<FileStatus> files) {
        return Map.of(
                Parameters.NUM_FILES, Integer.toString(files.size()),
                Parameters.TOTAL_SIZE,
                        Long.toString(
                                files.stream().mapToLong(FileStatus::length).sum()));
    }

    /// Changes the parameters as they are now. Call it under the table's lock.
    ///
    /// @param changes by the values of a partition, which are none for a table without partitions
    static void change(Catalog catalog, Table table, Map<List<String>, UnaryOperator<Map<String, String>>> changes) {
        Table current = catalog.requireCurrent(table);
        if (!table.isPartitioned()) {
            catalog.alterTable(current.withParameters(
                    Objects.requireNonNull(changes.get(List.<String>of())).apply(current.parameters())));
            return;
        }
        catalog.putPartitions(
                current,
                Lists.map(
                        catalog.partitions(current, changes.keySet()),
                        each -> each.withParameters(Objects.requireNonNull(changes.get(each.values()))
                                .apply(each.parameters()))));
    }
}
