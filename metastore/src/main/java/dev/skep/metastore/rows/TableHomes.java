package dev.skep.metastore.rows;

import dev.skep.metastore.Home;
import dev.skep.metastore.jdbc.Sql;
import java.util.Optional;

/// Which [Home] chose each table's folder, as rows of `SKEP_TABLE_HOMES`.
final class TableHomes {
    private final Sql sql;

    TableHomes(Sql sql) {
        this.sql = sql;
    }

    Optional<Home> read(long tableId) {
        return sql.first(
                "SELECT HOME_ID, HOME_PATH FROM SKEP_TABLE_HOMES WHERE TBL_ID = ?",
                row -> new Home(row.getString(1), row.getString(2)),
                tableId);
    }

    void insert(long tableId, Home home) {
        sql.insert("INSERT INTO SKEP_TABLE_HOMES VALUES (?, ?, ?)", tableId, home.id(), home.path());
    }

    /// For the rows of an embedded metastore, all of whose tables are its own home's.
    void claimUnclaimed(Home home) {
        sql.forEach(
                "SELECT TBL_ID FROM TBLS WHERE TBL_ID NOT IN (SELECT TBL_ID FROM SKEP_TABLE_HOMES)",
                row -> insert(row.getLong(1), home));
    }

    void clear() {
        sql.update("DELETE FROM SKEP_TABLE_HOMES");
    }

    void delete(long tableId) {
        sql.update("DELETE FROM SKEP_TABLE_HOMES WHERE TBL_ID = ?", tableId);
    }
}
