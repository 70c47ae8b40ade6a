package dev.skep.metastore.rows;

import dev.skep.metastore.Owner;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.jdbc.Sql;
import java.util.List;
import java.util.Optional;

/// Permanent functions as rows of `FUNCS` and `FUNC_RU`.
final class FunctionRows {
    /// Hive's number for a function in Java.
    private static final int JAVA = 1;

    private final Sql sql;

    FunctionRows(Sql sql) {
        this.sql = sql;
    }

    List<String> names(String database) {
        List<String> names = sql.list(
                "SELECT FUNC_NAME FROM FUNCS JOIN DBS USING (DB_ID) WHERE NAME = ?", row -> row.getString(1), database);
        names.sort(null);
        return names;
    }

    Optional<StoredFunction> read(String database, String name) {
        return sql.first(
                "SELECT FUNC_ID, CLASS_NAME, F.OWNER_NAME, F.OWNER_TYPE, CREATE_TIME FROM FUNCS F JOIN DBS USING (DB_ID) WHERE NAME = ? AND FUNC_NAME = ?",
                row -> new StoredFunction(
                        database,
                        name,
                        row.getString(2),
                        new Owner(row.getString(3), Owner.Kind.valueOf(row.getString(4))),
                        row.getLong(5),
                        sql.list(
                                "SELECT RESOURCE_URI, RESOURCE_TYPE FROM FUNC_RU WHERE FUNC_ID = ? ORDER BY INTEGER_IDX",
                                resource -> new StoredFunction.Resource(
                                        StoredFunction.Kind.values()[resource.getInt(2) - 1], resource.getString(1)),
                                row.getLong(1))),
                database,
                name);
    }

    void insert(long databaseId, StoredFunction function) {
        long id = sql.newId();
        sql.insert(
                "INSERT INTO FUNCS VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                databaseId,
                function.name(),
                function.className(),
                JAVA,
                function.owner().name(),
                function.owner().kind().name(),
                function.created());
        for (int i = 0; i < function.resources().size(); i++) {
            StoredFunction.Resource resource = function.resources().get(i);
            sql.insert(
                    "INSERT INTO FUNC_RU VALUES (?, ?, ?, ?)",
                    id,
                    i,
                    List.of(StoredFunction.Kind.values()).indexOf(resource.kind()) + 1,
                    resource.location());
        }
    }

    void delete(long databaseId, String name) {
        sql.update(
                "DELETE FROM FUNC_RU WHERE FUNC_ID IN (SELECT FUNC_ID FROM FUNCS WHERE DB_ID = ? AND FUNC_NAME = ?)",
                databaseId,
                name);
        sql.update("DELETE FROM FUNCS WHERE DB_ID = ? AND FUNC_NAME = ?", databaseId, name);
    }
}
