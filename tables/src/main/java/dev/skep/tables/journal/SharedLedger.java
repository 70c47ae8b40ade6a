package dev.skep.tables.journal;

import dev.skep.core.Host;
import dev.skep.metastore.CommitRecords;
import dev.skep.metastore.jdbc.SharedLocks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// The ledger in a metastore's database server, for processes with different homes or on different hosts.
///
/// A lock there can be lost, with its connection, by a process that lives on. So a holder takes no step unless the
/// server has confirmed its lock within [#LEASE], and the next holder waits for [#GRACE] before it undoes any.
final class SharedLedger implements Ledger {
    private static final Duration LEASE = Duration.ofMillis(200);
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final CommitRecords records;
    private volatile long @Nullable [] recent;
    private volatile @Nullable Origin origin;

    SharedLedger(CommitRecords records) {
        this.records = records;
    }

    @Override
    public @Nullable Lock tryLock(long key) {
        long asked = System.nanoTime();
        return records.locks()
                .tryLock(name(key))
                .map(held -> new Lease(held, asked))
                .orElse(null);
    }

    @Override
    public Lock lock(long key, Runnable checkCancelled) {
        long asked = System.nanoTime();
        return new Lease(records.locks().lock(name(key), checkCancelled), asked);
    }

    private static String name(long key) {
        return "ledger " + key;
    }

    @Override
    public void outwaitLostLocks() {
        long end = System.nanoTime() + GRACE.toNanos();
        for (long left = GRACE.toNanos(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    @Override
    public long[] numbers() {
        List<Long> read = records.numbers();
        long[] numbers = new long[SLOTS];
        for (int slot = 0; slot < SLOTS; slot++) {
            numbers[slot] = read.get(slot);
        }
        recent = numbers;
        return numbers;
    }

    /// Saves a query one of its trips to the server. Numbers that are out of date only make it look again.
    @Override
    public long[] recentNumbers() {
        long[] known = recent;
        return known == null ? numbers() : known;
    }

    @Override
    public void setNumber(long slots, long number) {
        List<Integer> changed = new ArrayList<>();
        long[] numbers = recentNumbers().clone();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            changed.add(Long.numberOfTrailingZeros(rest));
            numbers[changed.getLast()] = number;
        }
        records.setNumber(changed, number);
        recent = numbers;
    }

    @Override
    public List<String> names(Shelf shelf) {
        return records.names(shelf.name());
    }

    @Override
    public byte[] read(Shelf shelf, String name) {
        return records.read(shelf.name(), name);
    }

    @Override
    public void append(Shelf shelf, String name, byte[] bytes) {
        records.append(shelf.name(), name, bytes);
    }

    @Override
    public void replace(Shelf shelf, String name, byte[] bytes) {
        records.replace(shelf.name(), name, bytes);
    }

    /// The server has made each change durable.
    @Override
    public void sync(String name) {}

    @Override
    public void syncNames() {}

    @Override
    public void retire(String name) {
        records.move(name, Shelf.TRASH.name());
    }

    @Override
    public void delete(Shelf shelf, String name) {
        records.delete(shelf.name(), name);
    }

    /// Found only when a write needs it, since asking for the host's name can be slow.
    @Override
    public Origin origin() {
        Origin known = origin;
        if (known == null) {
            known = new Origin(Host.name(), records.home().id(), records.home().path());
            origin = known;
        }
        return known;
    }

    /// The catalog owns the connections.
    @Override
    public void close() {}

    private static final class Lease implements Lock {
        private final SharedLocks.Held held;
        private volatile long confirmed;

        Lease(SharedLocks.Held held, long confirmed) {
            this.held = held;
            this.confirmed = confirmed;
        }

        @Override
        public void check() {
            if (System.nanoTime() - confirmed > LEASE.toNanos()) {
                confirm();
            }
        }

        @Override
        public void confirm() {
            long asked = System.nanoTime();
            held.check();
            confirmed = asked;
        }

        @Override
        public void close() {
            held.close();
        }
    }
}
