package dev.skep.metastore.rows;

import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.jdbc.Sql;
import java.util.List;
import java.util.Optional;

/// Databases as rows of `DBS`.
final class DatabaseRows {
    private final Sql sql;

    DatabaseRows(Sql sql) {
        this.sql = sql;
    }

    List<String> names() {
        List<String> names = sql.list("SELECT NAME FROM DBS", row -> row.getString(1));
        names.sort(null);
        return names;
    }

    Optional<Long> id(String name) {
        return sql.first("SELECT DB_ID FROM DBS WHERE NAME = ?", row -> row.getLong(1), name);
    }

    Optional<Database> read(String name) {
        return sql.first(
                "SELECT DB_ID, \"DESC\", DB_LOCATION_URI, DB_MANAGED_LOCATION_URI, OWNER_NAME, OWNER_TYPE FROM DBS WHERE NAME = ?",
                row -> new Database(
                        name,
                        row.getNullableString(2),
                        row.getString(3),
                        row.getNullableString(4),
                        new Owner(row.getString(5), Owner.Kind.valueOf(row.getString(6))),
                        ParameterRows.DATABASE.read(sql, row.getLong(1))),
                name);
    }

    void insert(long id, Database database) {
        sql.update(
                "INSERT INTO DBS (DB_ID, NAME, \"DESC\", DB_LOCATION_URI, DB_MANAGED_LOCATION_URI, OWNER_NAME, OWNER_TYPE) VALUES (?, ?, ?, ?, ?, ?, ?)",
                id,
                database.name(),
                database.comment(),
                database.location(),
                database.managedLocation(),
                database.owner().name(),
                database.owner().kind().name());
        ParameterRows.DATABASE.insert(sql, id, database.parameters());
    }

    void delete(long id) {
        ParameterRows.DATABASE.delete(sql, id);
        sql.update("DELETE FROM DBS WHERE DB_ID = ?", id);
    }
}
