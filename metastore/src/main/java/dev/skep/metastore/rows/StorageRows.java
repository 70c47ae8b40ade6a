package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.core.type.TypeParser;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Storage descriptors as rows of `SDS` and the tables under it. Lives for one operation, within which descriptors
/// share their column lists and SerDes, both in the database and in memory.
final class StorageRows {
    private record Serde(String className, Map<String, String> properties) {}

    private final Sql sql;
    private final Map<Long, List<TableColumn>> columnsById = new HashMap<>();
    private final Map<Long, Serde> serdesById = new HashMap<>();
    private final Map<List<TableColumn>, Long> columnIds = new HashMap<>();
    private final Map<Serde, Long> serdeIds = new HashMap<>();
    private final Set<Long> releasedColumns = new HashSet<>();
    private final Set<Long> releasedSerdes = new HashSet<>();

    StorageRows(Sql sql) {
        this.sql = sql;
    }

    /// Descriptors that are inserted afterwards share what they can with this one.
    Storage read(long id) {
        return Objects.requireNonNull(readAll("?", id).get(id));
    }

    /// @param ids SQL that selects the ids of the descriptors
    Map<Long, Storage> readAll(String ids, Object... arguments) {
        String wanted = " WHERE SD_ID IN (" + ids + ")";
        String inOrder = wanted + " ORDER BY SD_ID, INTEGER_IDX";
        Map<Long, List<String>> buckets = sql.grouped(
                "SELECT SD_ID, BUCKET_COL_NAME FROM BUCKETING_COLS" + inOrder, row -> row.getString(2), arguments);
        Map<Long, List<Bucketing.SortColumn>> orders = sql.grouped(
                "SELECT SD_ID, COLUMN_NAME, \"ORDER\" FROM SORT_COLS" + inOrder,
                row -> new Bucketing.SortColumn(row.getString(2), row.getInt(3) == 1),
                arguments);
        Map<Long, List<String>> skewed = sql.grouped(
                "SELECT SD_ID, SKEWED_COL_NAME FROM SKEWED_COL_NAMES" + inOrder, row -> row.getString(2), arguments);
        Map<StorageFormat, StorageFormat> formats = new HashMap<>();
        Map<Long, Storage> storages = new HashMap<>();
        List<Row> rows = sql.list(
                "SELECT SD_ID, CD_ID, SERDE_ID, LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES FROM SDS"
                        + wanted,
                row -> row,
                arguments);
        Sql.inLists(unknown(rows, 2, columnsById), this::readColumns);
        Sql.inLists(unknown(rows, 3, serdesById), this::readSerdes);
        for (Row row : rows) {
            long id = row.getLong(1);
            Serde serde = Objects.requireNonNull(serdesById.get(row.getLong(3)));
            var format = new StorageFormat(serde.className, row.getString(5), row.getString(6), serde.properties);
            List<String> skewedColumns = skewed.get(id);
            storages.put(
                    id,
                    new Storage(
                            Objects.requireNonNull(columnsById.get(row.getLong(2))),
                            row.getString(4),
                            formats.computeIfAbsent(format, Function.identity()),
                            new Bucketing(
                                    buckets.getOrDefault(id, List.of()),
                                    orders.getOrDefault(id, List.of()),
                                    row.getInt(7)),
                            skewedColumns == null ? Skew.NONE : readSkew(id, skewedColumns, row.getInt(8) == 1)));
        }
        return storages;
    }

    /// The distinct ids in one column of `rows` that are not among those `known`.
    private static List<Long> unknown(List<Row> rows, int column, Map<Long, ?> known) {
        return Lists.filter(new HashSet<>(Lists.map(rows, row -> row.getLong(column))), id -> !known.containsKey(id));
    }

    /// Returns the new descriptor's id.
    long insert(Storage storage) {
        long id = sql.newId();
        StorageFormat format = storage.format();
        sql.insert(
                "INSERT INTO SDS (SD_ID, CD_ID, SERDE_ID, LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                columnIds.computeIfAbsent(storage.columns(), this::insertColumns),
                serdeIds.computeIfAbsent(new Serde(format.serde(), format.properties()), this::insertSerde),
                storage.location(),
                format.inputFormat(),
                format.outputFormat(),
                storage.bucketing().count(),
                storage.skew().storedAsDirectories() ? 1 : 0);
        insertList(
                "INSERT INTO BUCKETING_COLS VALUES (?, ?, ?)",
                id,
                storage.bucketing().columns());
        List<Bucketing.SortColumn> order = storage.bucketing().sortedBy();
        for (int i = 0; i < order.size(); i++) {
            sql.insert(
                    "INSERT INTO SORT_COLS VALUES (?, ?, ?, ?)",
                    id,
                    i,
                    order.get(i).name(),
                    order.get(i).ascending() ? 1 : 0);
        }
        insertList(
                "INSERT INTO SKEWED_COL_NAMES VALUES (?, ?, ?)",
                id,
                storage.skew().columns());
        int position = 0;
        for (List<String> tuple : storage.skew().values()) {
            for (int part = 0; part < tuple.size(); part++) {
                sql.insert(
                        "INSERT INTO SKEP_SKEWED_VALUES VALUES (?, ?, ?, ?)",
                        id,
                        position++,
                        tuple.get(part),
                        part == 0 ? storage.skew().locations().get(tuple) : null);
            }
        }
        return id;
    }

    /// End with [#sweep].
    void delete(List<Long> ids) {
        Sql.inLists(
                ids,
                (marks, arguments) -> sql.forEach(
                        "SELECT DISTINCT CD_ID, SERDE_ID FROM SDS WHERE SD_ID IN (" + marks + ")",
                        row -> {
                            releasedColumns.add(row.getLong(1));
                            releasedSerdes.add(row.getLong(2));
                        },
                        arguments));
        for (String table : List.of("BUCKETING_COLS", "SORT_COLS", "SKEWED_COL_NAMES", "SKEP_SKEWED_VALUES", "SDS")) {
            sql.deleteAll(table, "SD_ID", ids);
        }
    }

    /// Removes the column lists and SerDes that only deleted descriptors used.
    void sweep() {
        for (long id : releasedColumns) {
            sql.update(
                    "DELETE FROM COLUMNS_V2 WHERE CD_ID = ? AND NOT EXISTS (SELECT 1 FROM SDS WHERE CD_ID = ?)",
                    id,
                    id);
        }
        for (long id : releasedSerdes) {
            if (sql.update(
                            "DELETE FROM SERDES WHERE SERDE_ID = ? AND NOT EXISTS (SELECT 1 FROM SDS WHERE SERDE_ID = ?)",
                            id,
                            id)
                    > 0) {
                ParameterRows.SERDE.delete(sql, id);
            }
        }
    }

    /// Reads a row of id, name, type and comment.
    static TableColumn column(Row row) {
        return new TableColumn(row.getString(2), TypeParser.parse(row.getString(3)), row.getNullableString(4));
    }

    /// @param insert takes `id`, a position, a name, a type and a comment
    static void insertColumns(Sql sql, String insert, long id, List<TableColumn> columns) {
        for (int i = 0; i < columns.size(); i++) {
            TableColumn column = columns.get(i);
            sql.insert(insert, id, i, column.name(), TypeParser.spell(column.type()), column.comment());
        }
    }

    private void readColumns(String marks, Object[] ids) {
        Map<Long, List<TableColumn>> found = sql.grouped(
                "SELECT CD_ID, COLUMN_NAME, TYPE_NAME, COMMENT FROM COLUMNS_V2 WHERE CD_ID IN (" + marks
                        + ") ORDER BY CD_ID, INTEGER_IDX",
                StorageRows::column,
                ids);
        for (Object id : ids) {
            List<TableColumn> columns = List.copyOf(found.getOrDefault((Long) id, List.of()));
            columnsById.put((Long) id, columns);
            columnIds.put(columns, (Long) id);
        }
    }

    private long insertColumns(List<TableColumn> columns) {
        long id = sql.newId();
        insertColumns(sql, "INSERT INTO COLUMNS_V2 VALUES (?, ?, ?, ?, ?)", id, columns);
        return id;
    }

    private void readSerdes(String marks, Object[] ids) {
        Map<Long, Map<String, String>> properties = ParameterRows.SERDE.readAll(sql, marks, ids);
        sql.forEach(
                "SELECT SERDE_ID, SLIB FROM SERDES WHERE SERDE_ID IN (" + marks + ")",
                row -> {
                    Serde serde = new Serde(row.getString(2), properties.getOrDefault(row.getLong(1), Map.of()));
                    serdesById.put(row.getLong(1), serde);
                    serdeIds.put(serde, row.getLong(1));
                },
                ids);
    }

    private long insertSerde(Serde serde) {
        long id = sql.newId();
        sql.insert("INSERT INTO SERDES (SERDE_ID, SLIB) VALUES (?, ?)", id, serde.className);
        ParameterRows.SERDE.insert(sql, id, serde.properties);
        return id;
    }

    private Skew readSkew(long id, List<String> columns, boolean storedAsDirectories) {
        record Part(String value, @Nullable String location) {}
        List<Part> parts = sql.list(
                "SELECT SKEWED_VALUE, LOCATION FROM SKEP_SKEWED_VALUES WHERE SD_ID = ? ORDER BY INTEGER_IDX",
                row -> new Part(row.getString(1), row.getNullableString(2)),
                id);
        List<List<String>> tuples = new ArrayList<>();
        Map<List<String>, String> locations = new HashMap<>();
        for (int i = 0; i < parts.size(); i += columns.size()) {
            tuples.add(Lists.map(parts.subList(i, i + columns.size()), Part::value));
            if (parts.get(i).location instanceof String location) {
                locations.put(tuples.getLast(), location);
            }
        }
        return new Skew(columns, tuples, storedAsDirectories, locations);
    }

    private void insertList(String insert, long id, List<String> items) {
        for (int i = 0; i < items.size(); i++) {
            sql.insert(insert, id, i, items.get(i));
        }
    }
}
