package dev.skep.hivemetastore.client;

import dev.skep.core.error.SkepException;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.metastore.rows.Witnesses.Witness;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Makes several calls to a Hive metastore take effect together, which Hive itself cannot. Thread-safe.
///
/// A transaction makes its calls as they come, and takes them back if it fails. For a crash, it first notes a
/// [Witness] of each call in the embedded metastore, which tells afterwards whether the call arrived.
final class HiveTransactions {
    private static final class Transaction {
        final Deque<Runnable> undo = new ArrayDeque<>();
        final List<Runnable> ownChanges = new ArrayList<>();

        @Nullable
        String commit;
    }

    private final SqlCatalog own;
    private final ReentrantLock writers = new ReentrantLock(true);
    private final ScopedValue<Transaction> transaction = ScopedValue.newInstance();

    HiveTransactions(SqlCatalog own) {
        this.own = own;
    }

    boolean isRunning() {
        return transaction.isBound();
    }

    /// @param first runs before `work`, unless this joins a running transaction
    <T> T run(Runnable first, Supplier<T> work) {
        if (isRunning()) {
            return work.get();
        }
        Transaction running = new Transaction();
        writers.lock();
        try {
            first.run();
            T result = ScopedValue.where(transaction, running).call(work::get);
            if (!running.ownChanges.isEmpty()) {
                own.atomically(() -> running.ownChanges.forEach(Runnable::run));
            }
            return result;
        } catch (RuntimeException e) {
            takeBack(running, e);
            throw e;
        } finally {
            writers.unlock();
        }
    }

    /// Makes one call of the running transaction.
    ///
    /// @param witness null if the call only alters something, which suits the files whether or not it arrives
    void apply(@Nullable Witness witness, Runnable call, Runnable undo) {
        Transaction running = transaction.get();
        if (witness != null && running.commit != null) {
            own.witnesses().put(running.commit, witness);
        }
        try {
            call.run();
        } catch (SkepException e) {
            if (!Connections.wasRefused(e)) {
                running.undo.push(undo);
            }
            throw e;
        }
        running.undo.push(undo);
    }

    /// Comes before the calls of the commit.
    void mark(String commit) {
        transaction.get().commit = commit;
        transaction.get().ownChanges.add(() -> {
            own.markCommit(commit);
            own.witnesses().forget(commit);
        });
    }

    void forget(String commit) {
        transaction.get().ownChanges.add(() -> own.forgetCommit(commit));
    }

    boolean tookEffect(String commit, Predicate<Witness> exists) {
        if (!own.hasCommit(commit) && own.witnesses().find(commit).orElse(null) instanceof Witness witness) {
            // The answer must stay the same, whatever Hive's users do next.
            boolean arrived = exists.test(witness) == witness.exists();
            own.atomically(() -> {
                if (own.witnesses().forget(commit) && arrived) {
                    own.markCommit(commit);
                }
            });
        }
        return own.hasCommit(commit);
    }

    private void takeBack(Transaction failed, RuntimeException failure) {
        if (failed.commit instanceof String commit) {
            failed.undo.addLast(() -> own.witnesses().forget(commit));
        }
        for (Runnable undo : failed.undo) {
            try {
                undo.run();
            } catch (RuntimeException e) {
                failure.addSuppressed(e);
            }
        }
    }
}
