package dev.skep.tables.acid;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.tables.journal.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// One statement's transaction: its place in the queues of the tables that it writes, and its write ids.
///
/// It holds a lock that dies with its process, by which others know when to clear it away. They can be wrong only at
/// the cost of this statement, since a commit needs the transaction to be still on record.
public final class OpenTransaction implements AutoCloseable {
    private static final long FIRST_PAUSE_NANOS = 500_000;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;
    private static final long TELL_AFTER_NANOS = 2_000_000_000;

    private final Transactions store;
    private final Ledger ledger;
    private final StatementContext context;
    private final Ledger.Lock lifeline;
    private final long id;
    private final List<TableLock> held = new ArrayList<>();
    private final CountDownLatch ending = new CountDownLatch(1);
    private boolean committed;

    /// Waits for `locks`, as [#lock] does.
    public static OpenTransaction begin(
            Transactions store, Ledger ledger, StatementContext context, List<TableLock> locks) {
        OpenTransaction transaction = new OpenTransaction(store, ledger, context, locks);
        try {
            Thread.ofPlatform().name("skep-transaction").daemon().start(transaction::watchForAbort);
            transaction.await(locks);
            return transaction;
        } catch (RuntimeException e) {
            transaction.close();
            throw e;
        }
    }

    private OpenTransaction(Transactions store, Ledger ledger, StatementContext context, List<TableLock> locks) {
        this.store = store;
        this.ledger = ledger;
        this.context = context;
        long key = ThreadLocalRandom.current().nextLong(Ledger.FIRST_FREE_KEY, Long.MAX_VALUE);
        this.lifeline = ledger.lock(key, context::checkCancelled);
        try {
            this.id = store.begin(key, context.environment().user(), locks);
        } catch (RuntimeException e) {
            lifeline.close();
            throw e;
        }
    }

    public long id() {
        return id;
    }

    /// Waits until every earlier request that conflicts has been served. Locks that are asked for together can never
    /// be part of a deadlock.
    public void lock(List<TableLock> locks) {
        List<TableLock> missing = Lists.filter(locks, wanted -> !Lists.any(held, own -> own.includes(wanted)));
        if (!missing.isEmpty()) {
            store.request(id, missing);
            await(missing);
        }
    }

    private void await(List<TableLock> locks) {
        long start = System.nanoTime();
        boolean told = false;
        while (blocker() instanceof Transactions.Claim blocker) {
            if (clearIfDead(store, ledger, blocker.holder())) {
                continue;
            }
            long waited = System.nanoTime() - start;
            if (!told && waited > TELL_AFTER_NANOS) {
                told = true;
                context.tell("Waiting for transaction " + blocker.holder().id() + " of "
                        + blocker.holder().user() + ", which is writing "
                        + blocker.lock().database() + "." + blocker.lock().table() + ". SHOW LOCKS lists the queue.");
            }
            context.checkCancelled();
            LockSupport.parkNanos(Math.clamp(waited / 16, FIRST_PAUSE_NANOS, LONGEST_PAUSE_NANOS));
        }
        held.addAll(locks);
    }

    private Transactions.@Nullable Claim blocker() {
        List<Transactions.Claim> claims = store.claims();
        List<Transactions.Claim> own =
                Lists.filter(claims, claim -> claim.holder().id() == id);
        if (own.isEmpty()) {
            throw Transactions.aborted(id);
        }
        List<Transactions.Claim> others =
                Lists.filter(claims, claim -> claim.holder().id() != id);
        for (Transactions.Claim claim : own) {
            Optional<Transactions.Claim> blocker = claim.blocker(others);
            if (blocker.isPresent()) {
                return blocker.get();
            }
        }
        return null;
    }

    /// Aborts the transactions whose processes have died.
    public static void clearDead(Transactions store, Ledger ledger) {
        store.open().forEach(transaction -> clearIfDead(store, ledger, transaction));
    }

    private static boolean clearIfDead(Transactions store, Ledger ledger, Transactions.Open transaction) {
        Ledger.Lock free = ledger.tryLock(transaction.lifeline());
        if (free == null) {
            return false;
        }
        free.close();
        if (store.isOpen(transaction.id())) {
            store.end(transaction.id());
        }
        return true;
    }

    /// Spares an aborted statement the rest of its work.
    private void watchForAbort() {
        try {
            while (!ending.await(1, TimeUnit.SECONDS)) {
                if (!store.isOpen(id) && ending.getCount() > 0) {
                    context.tell("Transaction " + id + " was aborted.");
                    context.cancel();
                    return;
                }
            }
        } catch (InterruptedException | SkepException _) {
            // The commit looks again.
        }
    }

    /// Call it within the metastore transaction that ends the commit, and [#confirm] after that.
    public void commit() {
        ending.countDown();
        store.requireOpen(id);
        store.end(id);
    }

    public void confirm() {
        committed = true;
    }

    /// Aborts, unless the commit was confirmed.
    @Override
    public void close() {
        ending.countDown();
        try (lifeline) {
            if (!committed) {
                store.end(id);
            }
        } catch (SkepException _) {
            // Without its lifeline, it is cleared by the next who meets it.
        }
    }
}
