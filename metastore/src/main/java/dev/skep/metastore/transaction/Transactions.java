package dev.skep.metastore.transaction;

import dev.skep.core.Host;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The open transactions, with their locks and write ids. Thread-safe.
///
/// A transaction's files come into view only with its commit. So one that is aborted leaves nothing that readers must
/// be warned of, and to end one in either way is to delete its rows.
public final class Transactions {
    /// @param lifeline the key of a lock that its process holds until it ends
    /// @param started milliseconds since 1970
    public record Open(long id, long lifeline, long started, String user, String host) {}

    /// One lock of a request. Requests are granted whole, in the order of their ids.
    public record Claim(long request, int part, Open holder, TableLock lock) {
        /// One of `claims` that this has to wait for.
        public Optional<Claim> blocker(List<Claim> claims) {
            for (Claim other : claims) {
                if (other.request < request && other.holder.id != holder.id && other.lock.conflictsWith(lock)) {
                    return Optional.of(other);
                }
            }
            return Optional.empty();
        }
    }

    private static final String OPEN_COLUMNS = "TXN_ID, TXN_LIFELINE, TXN_STARTED, TXN_USER, TXN_HOST";

    private final Sql sql;

    public Transactions(Sql sql) {
        this.sql = sql;
    }

    public Compactions compactions() {
        return new Compactions(sql);
    }

    /// Opens a transaction, with its first [#request].
    public long begin(long lifeline, String user, List<TableLock> locks) {
        return sql.writing(() -> {
            long id = sql.newId();
            sql.update(
                    "INSERT INTO TXNS (" + OPEN_COLUMNS + ") VALUES (?, ?, ?, ?, ?)",
                    id,
                    lifeline,
                    System.currentTimeMillis(),
                    user,
                    Host.name());
            request(id, locks);
            return id;
        });
    }

    /// Joins the queue for these locks.
    public void request(long transaction, List<TableLock> locks) {
        sql.atomically(() -> {
            requireOpen(transaction);
            long request = sql.newId();
            List<@Nullable Object[]> rows = new ArrayList<>();
            for (TableLock lock : locks) {
                rows.add(new Object[] {
                    request,
                    rows.size() + 1,
                    transaction,
                    lock.tableId(),
                    lock.database(),
                    lock.table(),
                    lock.partition(),
                    lock.mode().name()
                });
            }
            sql.batch("INSERT INTO HIVE_LOCKS VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows);
        });
    }

    /// Oldest first. The process of some may have died.
    public List<Open> open() {
        return sql.list("SELECT " + OPEN_COLUMNS + " FROM TXNS ORDER BY TXN_ID", Transactions::open);
    }

    /// All locks that are held or awaited, oldest first.
    public List<Claim> claims() {
        return sql.list(
                "SELECT " + OPEN_COLUMNS
                        + ", HL_LOCK_EXT_ID, HL_LOCK_INT_ID, HL_TBL_ID, HL_DB, HL_TABLE, HL_PARTITION, HL_LOCK_TYPE"
                        + " FROM TXNS JOIN HIVE_LOCKS ON HL_TXNID = TXN_ID ORDER BY HL_LOCK_EXT_ID, HL_LOCK_INT_ID",
                row -> new Claim(
                        row.getLong(6),
                        row.getInt(7),
                        open(row),
                        new TableLock(
                                row.getLong(8),
                                row.getString(9),
                                row.getString(10),
                                row.getString(11),
                                TableLock.Mode.valueOf(row.getString(12)))));
    }

    private static Open open(Row row) {
        return new Open(row.getLong(1), row.getLong(2), row.getLong(3), row.getString(4), row.getString(5));
    }

    public boolean isOpen(long transaction) {
        return sql.first("SELECT TXN_ID FROM TXNS WHERE TXN_ID = ?", row -> row.getLong(1), transaction)
                .isPresent();
    }

    public void requireOpen(long transaction) {
        if (!isOpen(transaction)) {
            throw aborted(transaction);
        }
    }

    public static SkepException aborted(long transaction) {
        return new SkepException(
                ErrorCode.CANCELLED, "Transaction " + transaction + " was aborted", "Nothing was changed.");
    }

    /// Commits, as part of the metastore transaction that makes its files count, or else aborts.
    public void end(long transaction) {
        sql.atomically(() -> {
            sql.update("DELETE FROM TXNS WHERE TXN_ID = ?", transaction);
            sql.update("DELETE FROM HIVE_LOCKS WHERE HL_TXNID = ?", transaction);
            sql.update("DELETE FROM TXN_TO_WRITE_ID WHERE T2W_TXNID = ?", transaction);
        });
    }

    /// The highest id that has been given out for `table`; empty before the first.
    public Optional<Long> lastWriteId(Table table) {
        return sql.first(
                "SELECT NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_TBL_ID = ?", row -> row.getLong(1) - 1, table.id());
    }

    /// A write id above all earlier ones, and above `found`, the highest that the table's folders show.
    public long allocateWriteId(long transaction, Table table, long found) {
        return sql.writing(() -> {
            requireOpen(transaction);
            if (ValidWriteIds.isInherited(table) && found > lastWriteId(table).orElse(found)) {
                throw ValidWriteIds.writtenSinceCopy(table);
            }
            long id = Math.max(found, lastWriteId(table).orElse(0L)) + 1;
            for (long aborted : ValidWriteIds.inheritedBy(table).aborted()) {
                id = Math.max(id, aborted + 1);
            }
            setLastWriteId(table, id);
            sql.update("INSERT INTO TXN_TO_WRITE_ID VALUES (?, ?, ?)", table.id(), id, transaction);
            return id;
        });
    }

    public void setLastWriteId(Table table, long id) {
        forget(table);
        sql.update("INSERT INTO NEXT_WRITE_ID VALUES (?, ?)", table.id(), id + 1);
    }

    public void forget(Table table) {
        sql.update("DELETE FROM NEXT_WRITE_ID WHERE NWI_TBL_ID = ?", table.id());
    }

    /// Until a table is first written, whatever its folders hold is valid.
    public ValidWriteIds validWriteIds(Table table) {
        ValidWriteIds inherited = ValidWriteIds.inheritedBy(table);
        return sql.reading(() -> new ValidWriteIds(
                lastWriteId(table).orElse(Long.MAX_VALUE),
                Set.copyOf(sql.list(
                        "SELECT T2W_WRITEID FROM TXN_TO_WRITE_ID WHERE T2W_TBL_ID = ?",
                        row -> row.getLong(1),
                        table.id())),
                inherited.aborted(),
                Long.MAX_VALUE,
                inherited.uncommittedTransactions()));
    }
}
