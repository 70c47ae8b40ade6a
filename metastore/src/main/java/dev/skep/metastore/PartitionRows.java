package dev.skep.metastore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/// Partitions as rows of `PARTITIONS`. Each operation is a few statements over a range of names, however wide.
final class PartitionRows {
    /// The partitions of a table whose names lie from `first` to `last`, both included.
    record Range(long tableId, String first, String last) {
        private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);

        static Range only(long tableId, String name) {
            return new Range(tableId, name, name);
        }

        static Range startingWith(long tableId, String prefix) {
            return new Range(tableId, prefix, prefix + HIGHEST);
        }

        Object[] arguments() {
            return new Object[] {tableId, first, last};
        }
    }

    private static final String IN_RANGE = " FROM PARTITIONS WHERE TBL_ID = ? AND PART_NAME BETWEEN ? AND ?";
    private static final String PARAMETERS_IN_RANGE =
            " FROM PARTITION_PARAMS WHERE PART_ID IN (SELECT PART_ID" + IN_RANGE + ")";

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
    Map<String, Partition> read(Range range, StorageRows storageRows) {
        Map<Long, Storage> storages = storageRows.readAll("SELECT SD_ID" + IN_RANGE, range.arguments());
        Map<Long, Map<String, String>> parameters = new HashMap<>();
        sql.forEach(
                "SELECT PART_ID, PARAM_KEY, PARAM_VALUE" + PARAMETERS_IN_RANGE,
                row -> parameters
                        .computeIfAbsent(row.getLong(1), _ -> new TreeMap<>())
                        .put(row.getString(2), row.getString(3)),
                range.arguments());
        Map<String, Partition> partitions = new TreeMap<>();
        sql.forEach(
                "SELECT PART_ID, PART_NAME, SD_ID, CREATE_TIME" + IN_RANGE,
                row -> {
                    String name = row.getString(2);
                    partitions.put(
                            name,
                            new Partition(
                                    PartitionNames.values(name),
                                    Objects.requireNonNull(storages.get(row.getLong(3))),
                                    parameters.getOrDefault(row.getLong(1), Map.of()),
                                    row.getLong(4)));
                },
                range.arguments());
        return partitions;
    }

    void insert(long tableId, String name, Partition partition, StorageRows storageRows) {
        long id = sql.newId();
        sql.update(
                "INSERT INTO PARTITIONS (PART_ID, TBL_ID, PART_NAME, CREATE_TIME, SD_ID) VALUES (?, ?, ?, ?, ?)",
                id,
                tableId,
                name,
                partition.createTime(),
                storageRows.insert(partition.storage()));
        ParameterRows.PARTITION.insert(sql, id, partition.parameters());
    }

    void delete(Range range, StorageRows storageRows) {
        if (sql.first("SELECT 1" + IN_RANGE + " LIMIT 1", _ -> true, range.arguments())
                .isPresent()) {
            storageRows.delete("SELECT SD_ID" + IN_RANGE, range.arguments());
            sql.update("DELETE" + PARAMETERS_IN_RANGE, range.arguments());
            sql.update("DELETE" + IN_RANGE, range.arguments());
        }
    }
}
