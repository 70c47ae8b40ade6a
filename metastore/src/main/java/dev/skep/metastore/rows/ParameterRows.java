package dev.skep.metastore.rows;

import dev.skep.metastore.jdbc.Sql;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/// One of the tables of keys and values that hang off databases, tables, partitions and SerDes.
enum ParameterRows {
    DATABASE("DATABASE_PARAMS", "DB_ID"),
    TABLE("TABLE_PARAMS", "TBL_ID"),
    PARTITION("PARTITION_PARAMS", "PART_ID"),
    SERDE("SERDE_PARAMS", "SERDE_ID");

    private final String select;
    private final String insert;
    private final String update;
    private final String delete;

    ParameterRows(String table, String idColumn) {
        select = "SELECT " + idColumn + ", PARAM_KEY, PARAM_VALUE FROM " + table + " WHERE " + idColumn + " IN (";
        insert = "INSERT INTO " + table + " (" + idColumn + ", PARAM_KEY, PARAM_VALUE) VALUES (?, ?, ?)";
        update = "UPDATE " + table + " SET PARAM_VALUE = ? WHERE " + idColumn + " = ? AND PARAM_KEY = ?";
        delete = "DELETE FROM " + table + " WHERE " + idColumn + " = ?";
    }

    Map<String, String> read(Sql sql, long id) {
        return readAll(sql, "?", id).getOrDefault(id, Map.of());
    }

    /// By id, for those that have any.
    ///
    /// @param ids SQL that selects them
    Map<Long, Map<String, String>> readAll(Sql sql, String ids, Object... arguments) {
        Map<Long, Map<String, String>> parameters = new HashMap<>();
        sql.forEach(
                select + ids + ")",
                row -> parameters
                        .computeIfAbsent(row.getLong(1), _ -> new TreeMap<>())
                        .put(row.getString(2), row.getString(3)),
                arguments);
        return parameters;
    }

    void insert(Sql sql, long id, Map<String, String> parameters) {
        parameters.forEach((key, value) -> sql.insert(insert, id, key, value));
    }

    /// Touches only the rows that differ.
    void change(Sql sql, long id, Map<String, String> old, Map<String, String> parameters) {
        for (String key : old.keySet()) {
            if (!parameters.containsKey(key)) {
                sql.update(delete + " AND PARAM_KEY = ?", id, key);
            }
        }
        parameters.forEach((key, value) -> {
            if (!old.containsKey(key)) {
                sql.insert(insert, id, key, value);
            } else if (!value.equals(old.get(key))) {
                sql.update(update, value, id, key);
            }
        });
    }

    void delete(Sql sql, long id) {
        sql.update(delete, id);
    }
}
