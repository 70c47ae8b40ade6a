package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import org.jspecify.annotations.Nullable;

/// The name of a table or view, in the current database unless it says otherwise.
public record TableName(@Nullable Identifier database, Identifier table, Position position) {
    public String databaseOr(String current) {
        return database == null ? current : database.name();
    }

    @Override
    public String toString() {
        return database == null ? table.text() : database + "." + table;
    }
}
