package dev.skep.metastore.rows;

import dev.skep.metastore.jdbc.Schema;
import dev.skep.metastore.jdbc.Sql;
import java.util.Set;

/// Replaces all the rows of one metastore with those of another, whatever databases the two live in.
final class RowCopy {
    /// What describes the database itself, or the commits and statements that are running on it.
    private static final Set<String> NOT_COPIED = Set.of(
            "SKEP_VERSION",
            "SEQUENCE_TABLE",
            "SKEP_SLOTS",
            "SKEP_LEDGER",
            "SKEP_COMMITS",
            "SKEP_COPIES",
            "SKEP_WITNESSES");

    private RowCopy() {}

    static void replace(Sql target, Sql source) {
        source.reading(() -> {
            // The first query that reaches the database fixes the state, and nothing is written before it.
            source.columnNames("DBS");
            target.atomically(() -> {
                target.skipIdsBelow(source.list("SELECT NEXT_VAL FROM SEQUENCE_TABLE", row -> row.getLong(1))
                        .getFirst());
                for (String table : Schema.tables()) {
                    if (!NOT_COPIED.contains(table)) {
                        copy(table, source, target);
                    }
                }
                // Two metastores can have given one revision to different states of a table.
                target.update("UPDATE TBLS SET SKEP_REVISION = ?", target.newId());
            });
            return true;
        });
    }

    /// Both have the same schema, and so the same order of columns.
    private static void copy(String table, Sql source, Sql target) {
        String insert = "INSERT INTO " + table + " VALUES (?"
                + ", ?".repeat(source.columnNames(table).size() - 1) + ")";
        target.update("DELETE FROM " + table);
        source.forEach("SELECT * FROM " + table, row -> target.insert(insert, row.values()));
    }
}
