package dev.skep.tables.journal;

import dev.skep.tables.fs.FileErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// The locks of a set of slots.
final class HeldSlots implements AutoCloseable {
    private final long slots;
    private final List<Ledger.Lock> taken = new ArrayList<>();

    private HeldSlots(long slots) {
        this.slots = slots;
    }

    /// Takes the locks in ascending order, so that no two holders wait for each other.
    static HeldSlots take(Ledger ledger, long slots, Runnable checkCancelled) {
        return Objects.requireNonNull(take(slots, key -> ledger.lock(key, checkCancelled)));
    }

    /// Null if they cannot all be had within that time.
    static @Nullable HeldSlots tryTake(Ledger ledger, long slots, long millis) {
        long deadline = System.nanoTime() + millis * 1_000_000;
        return take(slots, key -> {
            Ledger.Lock lock = ledger.tryLock(key);
            while (lock == null && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(1_000_000);
                lock = ledger.tryLock(key);
            }
            return lock;
        });
    }

    private static @Nullable HeldSlots take(long slots, LongFunction<Ledger.@Nullable Lock> locker) {
        HeldSlots held = new HeldSlots(slots);
        long rest = slots;
        try {
            while (rest != 0 && locker.apply(Long.numberOfTrailingZeros(rest)) instanceof Ledger.Lock lock) {
                held.taken.add(lock);
                rest &= rest - 1;
            }
            return rest == 0 ? held : null;
        } finally {
            if (rest != 0) {
                held.close();
            }
        }
    }

    long slots() {
        return slots;
    }

    void check() {
        taken.forEach(Ledger.Lock::check);
    }

    void confirm() {
        taken.forEach(Ledger.Lock::confirm);
    }

    @Override
    public void close() {
        FileErrors.tryEach(taken, Ledger.Lock::close);
    }
}
