package dev.skep.metastore.transaction;

import dev.skep.core.Lists;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The locks that other programs take through the metastore port. Thread-safe.
///
/// Nothing tells of a client's death, so each lock is a lease that heartbeats renew. Requests are granted whole, in
/// the order of their ids. Skep's own writers wait for every lock here, granted or not.
public final class ClientLocks {
    /// By Hive's names.
    public enum Mode {
        SHARED_READ,
        SHARED_WRITE,
        EXCL_WRITE,
        EXCLUSIVE;

        boolean conflictsWith(Mode other) {
            return this == EXCLUSIVE
                    || other == EXCLUSIVE
                    || (this == EXCL_WRITE && other != SHARED_READ)
                    || (other == EXCL_WRITE && this != SHARED_READ);
        }
    }

    /// @param table empty for a lock on the database
    /// @param partition empty for a lock on the table, or [#EVERY_PARTITION]
    public record Part(String database, String table, String partition, Mode mode) {
        boolean conflictsWith(Part other) {
            return database.equals(other.database)
                    && mode.conflictsWith(other.mode)
                    && (covers(other) || other.covers(this));
        }

        /// Clients take a shared lock on a database or table so that it stays, whatever happens to what is inside.
        private boolean covers(Part other) {
            if (table.equals(other.table)
                    && (partition.equals(other.partition)
                            || (partition.equals(EVERY_PARTITION) && !other.partition.isEmpty()))) {
                return true;
            }
            return mode != Mode.SHARED_READ && (table.isEmpty() || (table.equals(other.table) && partition.isEmpty()));
        }

        /// Whether it is on `wanted`, on one of its partitions, or keeps everyone out of its database.
        public boolean concerns(Table wanted) {
            return database.equals(wanted.database())
                    && (table.isEmpty() ? mode == Mode.EXCLUSIVE : table.equals(wanted.name()));
        }
    }

    /// @param transaction the client's, or 0
    /// @param user as the client says, like `host`
    /// @param renewed milliseconds since 1970, like `expires`
    public record Lock(long id, long transaction, String user, String host, long renewed, long expires, Part part) {
        /// One of `locks` that this has to wait for.
        public Optional<Lock> blocker(List<Lock> locks) {
            return locks.stream()
                    .filter(other -> other.id < id && (transaction == 0 || other.transaction != transaction))
                    .filter(other -> other.part.conflictsWith(part))
                    .findFirst();
        }
    }

    /// No partition has this name.
    private static final String EVERY_PARTITION = "*";

    /// Hive locks each partition that a query reads. Beyond this many in one table, all of its partitions are locked.
    private static final int MOST_PARTITIONS = 100;

    /// A lock that has lapsed is remembered for this long, so that a client that was only slow is told.
    private static final Duration MEMORY = Duration.ofDays(1);

    private static final String SELECT = "SELECT LOCK_ID, TXN_ID, CLIENT_USER, CLIENT_HOST, RENEWED, EXPIRES,"
            + " DB_NAME, TBL_NAME, PART_NAME, LOCK_TYPE FROM SKEP_CLIENT_LOCKS WHERE ";

    private final Sql sql;

    public ClientLocks(Sql sql) {
        this.sql = sql;
    }

    /// Joins the queue, and returns the request's id.
    public long request(long transaction, String user, String host, List<Part> parts, Duration lease) {
        return sql.writing(() -> {
            long id = sql.newId();
            long now = System.currentTimeMillis();
            sql.update("DELETE FROM SKEP_CLIENT_LOCKS WHERE EXPIRES < ?", now - MEMORY.toMillis());
            List<@Nullable Object[]> rows = new ArrayList<>();
            for (Part part : escalated(parts)) {
                rows.add(new Object[] {
                    id,
                    rows.size(),
                    transaction,
                    user,
                    host,
                    now,
                    now + lease.toMillis(),
                    part.database,
                    part.table,
                    part.partition,
                    part.mode.name()
                });
            }
            sql.batch("INSERT INTO SKEP_CLIENT_LOCKS VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows);
            return id;
        });
    }

    private static List<Part> escalated(List<Part> parts) {
        Map<Part, Set<Part>> groups = new LinkedHashMap<>();
        for (Part part : parts) {
            Part whole =
                    part.partition.isEmpty() ? part : new Part(part.database, part.table, EVERY_PARTITION, part.mode);
            groups.computeIfAbsent(whole, _ -> new LinkedHashSet<>()).add(part);
        }
        List<Part> kept = new ArrayList<>();
        groups.forEach((whole, group) -> kept.addAll(group.size() > MOST_PARTITIONS ? List.of(whole) : group));
        return kept;
    }

    /// Those that are held or awaited, oldest first.
    public List<Lock> live() {
        return sql.list(
                SELECT + "EXPIRES > ? ORDER BY LOCK_ID, LOCK_PART", ClientLocks::read, System.currentTimeMillis());
    }

    public boolean isLocked(Table table) {
        return Lists.any(live(), lock -> lock.part.concerns(table));
    }

    /// False if there is no such lock, or it has lapsed.
    public boolean renew(long id, Duration lease) {
        return renewWhere("LOCK_ID", id, lease);
    }

    /// False if a lock of the transaction has lapsed.
    public boolean renewTransaction(long transaction, Duration lease) {
        return !hasLapsed(transaction) && (renewWhere("TXN_ID", transaction, lease) || !hasLapsed(transaction));
    }

    /// False if there is no such lock.
    public boolean release(long id) {
        return sql.update("DELETE FROM SKEP_CLIENT_LOCKS WHERE LOCK_ID = ?", id) > 0;
    }

    /// False if one of its locks had lapsed.
    public boolean releaseTransaction(long transaction) {
        boolean held = !hasLapsed(transaction);
        sql.update("DELETE FROM SKEP_CLIENT_LOCKS WHERE TXN_ID = ?", transaction);
        return held;
    }

    private boolean hasLapsed(long transaction) {
        return sql.first(
                        SELECT + "TXN_ID = ? AND EXPIRES <= ?",
                        ClientLocks::read,
                        transaction,
                        System.currentTimeMillis())
                .isPresent();
    }

    private boolean renewWhere(String column, long value, Duration lease) {
        long now = System.currentTimeMillis();
        return sql.update(
                        "UPDATE SKEP_CLIENT_LOCKS SET RENEWED = ?, EXPIRES = ? WHERE " + column
                                + " = ? AND EXPIRES > ?",
                        now,
                        now + lease.toMillis(),
                        value,
                        now)
                > 0;
    }

    private static Lock read(Row row) {
        return new Lock(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getString(4),
                row.getLong(5),
                row.getLong(6),
                new Part(row.getString(7), row.getString(8), row.getString(9), Mode.valueOf(row.getString(10))));
    }
}
