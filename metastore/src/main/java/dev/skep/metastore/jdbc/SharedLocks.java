package dev.skep.metastore.jdbc;

import dev.skep.core.error.SkepException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Named locks that keep out every other thread and process that shares a metastore's database server, and that
/// the server frees when their holder dies. Thread-safe, and not reentrant.
///
/// All of a process's locks live in one connection, which never waits in the server.
public final class SharedLocks implements AutoCloseable {
    /// MySQL frees the locks of a connection that is silent this long, as that of a vanished host is.
    private static final Duration LAPSE = Duration.ofMinutes(5);
    private static final Duration HEARTBEAT = Duration.ofSeconds(30);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(25);

    /// MySQL's locks are those of the whole server, and PostgreSQL's of all schemas of a database.
    private static final String MYSQL_KEY = "(CONCAT('skep ', SHA2(CONCAT(DATABASE(), ' ', ?), 224)))";
    private static final String POSTGRESQL_KEY = "(hashtextextended(current_schema() || ' ' || ?, 0))";

    private final Sql database;
    private final Set<String> held = new HashSet<>();
    private @Nullable Sql connection;

    public SharedLocks(Sql database) {
        this.database = database;
    }

    /// One lock, until it is closed.
    public final class Held implements AutoCloseable {
        private final String name;
        private final Sql owner;
        private boolean released;

        private Held(String name, Sql owner) {
            this.name = name;
            this.owner = owner;
        }

        /// Asks the server, and throws if the lock was lost with its connection.
        public void check() {
            ping(owner);
        }

        @Override
        public void close() {
            synchronized (SharedLocks.this) {
                if (released) {
                    return;
                }
                released = true;
                held.remove(name);
                try {
                    owner.list(
                            isMySql()
                                    ? "SELECT RELEASE_LOCK" + MYSQL_KEY
                                    : "SELECT pg_advisory_unlock" + POSTGRESQL_KEY,
                            _ -> true,
                            name);
                } catch (SkepException _) {
                    owner.close();
                }
            }
        }
    }

    /// @param checkCancelled called while waiting; it throws to give up
    public Held lock(String name, Runnable checkCancelled) {
        for (long pause = 500_000; ; pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
            Optional<Held> lock = tryLock(name);
            if (lock.isPresent()) {
                return lock.get();
            }
            checkCancelled.run();
            LockSupport.parkNanos(pause);
        }
    }

    /// Empty if anyone holds the lock, in this process or another.
    public synchronized Optional<Held> tryLock(String name) {
        if (held.contains(name)) {
            return Optional.empty();
        }
        Sql open = connection;
        if (open != null) {
            try {
                return take(open, name);
            } catch (SkepException e) {
                if (!open.isLost()) {
                    throw e;
                }
            }
        }
        return take(connect(), name);
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.close();
        }
    }

    private Optional<Held> take(Sql open, String name) {
        String query = isMySql()
                ? "SELECT GET_LOCK(" + MYSQL_KEY + ", 0)"
                : "SELECT pg_try_advisory_lock" + POSTGRESQL_KEY + "::int";
        if (open.list(query, row -> row.getInt(1), name).getFirst() != 1) {
            return Optional.empty();
        }
        held.add(name);
        return Optional.of(new Held(name, open));
    }

    private Sql connect() {
        Sql open = database.dedicated();
        connection = open;
        if (isMySql()) {
            open.update("SET SESSION wait_timeout = " + LAPSE.toSeconds());
            Thread.ofVirtual().name("skep-lock-heartbeat").start(() -> beat(open));
        }
        return open;
    }

    private static void beat(Sql open) {
        try {
            while (true) {
                Thread.sleep(HEARTBEAT);
                ping(open);
            }
        } catch (SkepException | InterruptedException _) {
            open.close();
        }
    }

    private static void ping(Sql open) {
        open.list("SELECT 1", _ -> true);
    }

    private boolean isMySql() {
        return database.dialect() == Dialect.MYSQL;
    }
}
