package dev.skep.hivemetastore.client;

import dev.skep.core.Host;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.jspecify.annotations.Nullable;

/// Exclusive locks on tables, of the kind that Hive's `DbTxnManager` takes and `SHOW LOCKS` lists.
///
/// They belong to no transaction. If this process dies, they lapse after the metastore's `hive.txn.timeout`.
final class HiveLocks implements AutoCloseable {
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    private final Connections hive;
    private final long id;
    private final CountDownLatch released = new CountDownLatch(1);

    private HiveLocks(Connections hive, long id) {
        this.hive = hive;
        this.id = id;
    }

    /// Waits until all the locks are granted together.
    static HiveLocks take(Connections hive, Collection<Table> tables, StatementContext context) {
        LockRequest request = new LockRequest(
                Lists.map(tables, HiveLocks::component), context.environment().user(), Host.name());
        request.setAgentInfo("Skep");
        List<LockResponse> answer = new ArrayList<>();
        try {
            hive.change(client -> answer.add(client.lock(request)));
        } catch (SkepException e) {
            throw !Connections.wasRefused(e) || e.hint() != null
                    ? e
                    : new SkepException(
                                    ErrorCode.METASTORE,
                                    "Skep writes only under Hive's locks, and got none. " + e.getMessage(),
                                    "Nothing was changed. A metastore has the tables for locks once Hive's schematool has set it up.")
                            .causedBy(e);
        }
        HiveLocks locks = new HiveLocks(hive, answer.getFirst().getLockid());
        try {
            locks.await(
                    answer.getFirst().getState(), String.join(", ", Lists.map(tables, Table::qualifiedName)), context);
        } catch (RuntimeException e) {
            locks.close();
            throw e;
        }
        Thread.ofVirtual().name("skep-hive-lock-heartbeat").start(locks::beat);
        return locks;
    }

    /// Throws if the locks have lapsed.
    void confirm() {
        HeartbeatRequest request = new HeartbeatRequest();
        request.setLockid(id);
        hive.ask(client -> {
            client.heartbeat(request);
            return true;
        });
    }

    @Override
    public void close() {
        released.countDown();
        try {
            hive.ask(client -> {
                client.unlock(new UnlockRequest(id));
                return true;
            });
        } catch (SkepException _) {
            // Without heartbeats they lapse, and the statement's outcome is what matters now.
        }
    }

    /// Each check counts as a heartbeat.
    private void await(@Nullable LockState first, String tables, StatementContext context) {
        Duration limit = ClientSettings.lockWait(context.settings());
        long start = System.nanoTime();
        LockState state = first;
        if (state == LockState.WAITING) {
            context.tell("Waiting for Hive's lock on " + tables + ". SHOW LOCKS in Hive tells who holds it.");
        }
        for (long pause = 20_000_000;
                state != LockState.ACQUIRED;
                pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
            if (state != LockState.WAITING
                    || Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "Hive's lock on " + tables + " could not be acquired",
                        "Nothing was changed. The wait is hive.lock.numretries times hive.lock.sleep.between.retries.");
            }
            LockSupport.parkNanos(pause);
            context.checkCancelled();
            state = hive.ask(client -> client.check_lock(new CheckLockRequest(id)))
                    .getState();
        }
    }

    private void beat() {
        try {
            while (!released.await(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    confirm();
                } catch (SkepException _) {
                    // The next may get through. The commit confirms the locks for itself.
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static LockComponent component(Table table) {
        LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, table.database());
        component.setTablename(table.name());
        component.setOperationType(DataOperationType.NO_TXN);
        component.setIsTransactional(false);
        return component;
    }
}
