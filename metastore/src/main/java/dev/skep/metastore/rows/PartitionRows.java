package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Storage;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/// Partitions as rows of `PARTITIONS`. Each operation is a few statements, however many partitions it covers.
final class PartitionRows {
    /// Some partitions of one table.
    ///
    /// @param from the `FROM` and `WHERE` clauses that find them
    record Selection(String from, Object[] arguments) {
        private static final String OF_TABLE = " FROM PARTITIONS WHERE TBL_ID = ?";
        private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);

        static Selection startingWith(long tableId, String prefix) {
            return prefix.isEmpty()
                    ? new Selection(OF_TABLE, new Object[] {tableId})
                    : new Selection(
                            OF_TABLE + " AND PART_NAME BETWEEN ? AND ?",
                            new Object[] {tableId, prefix, prefix + HIGHEST});
        }

        static List<Selection> named(long tableId, List<String> names) {
            List<Selection> selections = new ArrayList<>();
            Sql.inLists(
                    names,
                    (marks, arguments) -> selections.add(new Selection(
                            OF_TABLE + " AND PART_NAME IN (" + marks + ")",
                            Lists.<Object>concat(List.of(tableId), List.of(arguments))
                                    .toArray())));
            return selections;
        }
    }

    private final Sql sql;

    PartitionRows(Sql sql) {
        this.sql = sql;
    }

    List<String> names(long tableId) {
        List<String> names =
                sql.list("SELECT PART_NAME FROM PARTITIONS WHERE TBL_ID = ?", row -> row.getString(1), tableId);
        names.sort(null);
        return names;
    }

    /// The partitions by name, in order.
    Map<String, Partition> read(Selection selection, StorageRows storageRows) {
        List<Row> rows = sql.list(
                "SELECT PART_ID, PART_NAME, SD_ID, CREATE_TIME" + selection.from(), row -> row, selection.arguments());
        if (rows.isEmpty()) {
            return Map.of();
        }
        Map<Long, Storage> storages = storageRows.readAll("SELECT SD_ID" + selection.from(), selection.arguments());
        Map<Long, Map<String, String>> parameters =
                ParameterRows.PARTITION.readAll(sql, "SELECT PART_ID" + selection.from(), selection.arguments());
        Map<String, Partition> partitions = new TreeMap<>();
        for (Row row : rows) {
            String name = row.getString(2);
            partitions.put(
                    name,
                    new Partition(
                            PartitionNames.values(name),
                            Objects.requireNonNull(storages.get(row.getLong(3))),
                            parameters.getOrDefault(row.getLong(1), Map.of()),
                            row.getLong(4)));
        }
        return partitions;
    }

    void insert(long tableId, String name, Partition partition, StorageRows storageRows) {
        long id = sql.newId();
        sql.insert(
                "INSERT INTO PARTITIONS (PART_ID, TBL_ID, PART_NAME, CREATE_TIME, SD_ID) VALUES (?, ?, ?, ?, ?)",
                id,
                tableId,
                name,
                partition.createTime(),
                storageRows.insert(partition.storage()));
        ParameterRows.PARTITION.insert(sql, id, partition.parameters());
    }

    void delete(Selection selection, StorageRows storageRows) {
        List<Row> rows = sql.list("SELECT PART_ID, SD_ID" + selection.from(), row -> row, selection.arguments());
        List<Long> ids = Lists.map(rows, row -> row.getLong(1));
        storageRows.delete(Lists.map(rows, row -> row.getLong(2)));
        sql.deleteAll("PARTITION_PARAMS", "PART_ID", ids);
        sql.deleteAll("PARTITIONS", "PART_ID", ids);
    }
}
