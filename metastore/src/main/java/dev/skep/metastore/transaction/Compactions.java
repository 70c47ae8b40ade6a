package dev.skep.metastore.transaction;

import dev.skep.core.Host;
import dev.skep.core.Lists;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.List;

/// The compactions that are running, and the latest of those that have ended. Thread-safe.
public final class Compactions {
    private static final int KEPT_FOR_EACH_FOLDER = 3;

    /// By Hive's names.
    public enum State {
        WORKING,
        READY_FOR_CLEANING,
        SUCCEEDED,
        FAILED,
        ABORTED
    }

    /// Times are milliseconds since 1970.
    ///
    /// @param partition its name, or empty
    /// @param ended 0 while it is working
    public record Entry(
            long id,
            long tableId,
            String database,
            String table,
            String partition,
            boolean major,
            boolean automatic,
            State state,
            long transaction,
            String host,
            String pool,
            long started,
            long ended,
            long highestWriteId,
            String error) {}

    private final Sql sql;

    public Compactions(Sql sql) {
        this.sql = sql;
    }

    /// Records a compaction that `transaction` has begun, and returns its id.
    public long start(Table table, String partition, boolean major, boolean automatic, long transaction, String pool) {
        return sql.writing(() -> {
            List<Entry> ended = Lists.filter(
                    of(table, partition),
                    entry -> entry.state != State.WORKING && entry.state != State.READY_FOR_CLEANING);
            for (Entry old : ended.subList(0, Math.max(0, ended.size() + 1 - KEPT_FOR_EACH_FOLDER))) {
                sql.update("DELETE FROM COMPACTION_QUEUE WHERE CQ_ID = ?", old.id);
            }
            long id = sql.newId();
            sql.update(
                    "INSERT INTO COMPACTION_QUEUE VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, '')",
                    id,
                    table.id(),
                    table.database(),
                    table.name(),
                    partition,
                    major ? 1 : 0,
                    automatic ? 1 : 0,
                    State.WORKING.name(),
                    transaction,
                    Host.name(),
                    pool,
                    System.currentTimeMillis());
            return id;
        });
    }

    /// Does nothing to a compaction that has ended already.
    public void end(long id, State state, long highestWriteId, String error) {
        sql.atomically(() -> sql.update(
                "UPDATE COMPACTION_QUEUE SET CQ_STATE = ?, CQ_COMMIT_TIME = ?, CQ_HIGHEST_WRITE_ID = ?, CQ_ERROR_MESSAGE = ? WHERE CQ_ID = ? AND CQ_STATE = ?",
                state.name(),
                System.currentTimeMillis(),
                highestWriteId,
                error,
                id,
                State.WORKING.name()));
    }

    public void markCleaned(long id) {
        sql.atomically(() ->
                sql.update("UPDATE COMPACTION_QUEUE SET CQ_STATE = ? WHERE CQ_ID = ?", State.SUCCEEDED.name(), id));
    }

    /// Oldest first. One that is on record as working though its transaction is gone counts as aborted.
    public List<Entry> all() {
        return select("");
    }

    /// As [#all], for one table or partition.
    public List<Entry> of(Table table, String partition) {
        return select(" WHERE CQ_TBL_ID = ? AND CQ_PARTITION = ?", table.id(), partition);
    }

    private List<Entry> select(String where, Object... arguments) {
        return sql.list(
                "SELECT COMPACTION_QUEUE.*, TXN_ID FROM COMPACTION_QUEUE LEFT JOIN TXNS ON TXN_ID = CQ_TXN_ID" + where
                        + " ORDER BY CQ_ID",
                Compactions::entry,
                arguments);
    }

    private static Entry entry(Row row) {
        State state = State.valueOf(row.getString(8));
        return new Entry(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getInt(6) == 1,
                row.getInt(7) == 1,
                state == State.WORKING && row.isNull(16) ? State.ABORTED : state,
                row.getLong(9),
                row.getString(10),
                row.getString(11),
                row.getLong(12),
                row.getLong(13),
                row.getLong(14),
                row.getString(15));
    }

    public void forget(Table table) {
        sql.update("DELETE FROM COMPACTION_QUEUE WHERE CQ_TBL_ID = ?", table.id());
    }
}
