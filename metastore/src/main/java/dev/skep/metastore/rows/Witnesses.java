package dev.skep.metastore.rows;

import dev.skep.metastore.jdbc.Sql;
import java.util.Optional;

/// What tells, after a crash, whether a commit reached a Hive metastore, which has no place for its mark.
public final class Witnesses {
    /// Something that the commit creates or drops.
    ///
    /// @param table empty for a database
    /// @param partition its name; empty for a database or table
    /// @param exists whether it is there afterwards
    public record Witness(String database, String table, String partition, boolean exists) {}

    private final Sql sql;

    Witnesses(Sql sql) {
        this.sql = sql;
    }

    public void put(String commit, Witness witness) {
        sql.atomically(() -> {
            forget(commit);
            sql.update(
                    "INSERT INTO SKEP_WITNESSES VALUES (?, ?, ?, ?, ?)",
                    commit,
                    witness.database,
                    witness.table,
                    witness.partition,
                    witness.exists ? 1 : 0);
        });
    }

    public Optional<Witness> find(String commit) {
        return sql.first(
                "SELECT DB_NAME, TBL_NAME, PART_NAME, IS_PRESENT FROM SKEP_WITNESSES WHERE COMMIT_ID = ?",
                row -> new Witness(row.getString(1), row.getString(2), row.getString(3), row.getInt(4) == 1),
                commit);
    }

    /// Returns whether there was one.
    public boolean forget(String commit) {
        return sql.update("DELETE FROM SKEP_WITNESSES WHERE COMMIT_ID = ?", commit) > 0;
    }
}
