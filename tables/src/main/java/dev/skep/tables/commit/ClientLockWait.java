package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.ClientLocks;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/// Holds a commit back while another program has a lock on one of its tables.
///
/// The commit looks for locks after it has shown itself to readers as running, and a lock is granted only after the
/// commits that run have ended. So one of the two always sees the other.
final class ClientLockWait {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Catalog catalog;
    private final StatementContext context;

    /// Each with whether the commit would disturb a reader.
    private final IdentityHashMap<Table, Boolean> tables = new IdentityHashMap<>();

    private boolean ignored;

    ClientLockWait(Catalog catalog, StatementContext context) {
        this.catalog = catalog;
        this.context = context;
    }

    /// The reader of a transactional table has a snapshot, which only the removal of files disturbs.
    void note(Table table, boolean removesFiles) {
        if (!table.temporary()) {
            tables.merge(table, removesFiles || Acidity.of(table) == Acidity.NONE, Boolean::logicalOr);
        }
    }

    void ignore() {
        ignored = true;
    }

    /// Runs `commit`, which begins by calling the check that it is given, again until that check passes.
    <T> T around(Function<Runnable, T> commit) {
        while (true) {
            try {
                return commit.apply(() -> obstacle().ifPresent(lock -> {
                    throw new LockedOut();
                }));
            } catch (LockedOut _) {
                await();
            }
        }
    }

    private void await() {
        obstacle()
                .ifPresent(lock ->
                        context.tell("Waiting for lock " + lock.id() + ", which " + lock.user() + " on " + lock.host()
                                + " has taken on " + lock.part().database()
                                + (lock.part().table().isEmpty()
                                        ? ""
                                        : "." + lock.part().table())
                                + " through the metastore port."));
        while (obstacle().isPresent()) {
            context.checkCancelled();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private Optional<ClientLocks.Lock> obstacle() {
        if (ignored || tables.isEmpty()) {
            return Optional.empty();
        }
        return catalog.clientLocks().stream()
                .flatMap(locks -> locks.live().stream())
                .filter(lock -> Lists.any(
                        tables.entrySet(),
                        entry -> lock.part().concerns(entry.getKey())
                                && (entry.getValue() || lock.part().mode() != ClientLocks.Mode.SHARED_READ)))
                .findFirst();
    }

    private static final class LockedOut extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
