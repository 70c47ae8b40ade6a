package dev.skep.core.memory;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// Counts the bytes held by the cache and by operators. Thread-safe.
public final class MemoryBudget {
    private static final double MOST_HEAP_SHARE = 0.6;

    /// What a budget that follows the machine may use however little is free.
    private static final long LEAST_FOLLOWING_BYTES = 1L << 30;

    private static final long MOST_HEADROOM_BYTES = 256L << 20;
    /// Asking the system reads several files, so it is done often only while this process grows.
    private static final long NANOS_BETWEEN_LOOKS = 1_000_000_000;
    private static final long NANOS_BETWEEN_LOOKS_WHILE_GROWING = 50_000_000;
    private static final long NOTABLE_GROWTH_BYTES = 32L << 20;

    private final AtomicLong reserved = new AtomicLong();
    private final List<LongConsumer> reclaimers = new CopyOnWriteArrayList<>();
    private final HeapKeeper heap = new HeapKeeper();
    private final MemoryQueue queue = new MemoryQueue(this);
    private final long most = (long) (Runtime.getRuntime().maxMemory() * MOST_HEAP_SHARE);
    private volatile long stated;
    private volatile long following = Math.min(most, LEAST_FOLLOWING_BYTES);
    private volatile long lastLook = System.nanoTime() - NANOS_BETWEEN_LOOKS;
    private volatile long reservedAtLastLook;

    /// @param limit bytes, or 0 to follow the machine's free memory
    public MemoryBudget(long limit) {
        setLimit(limit);
    }

    public void setLimit(long bytes) {
        stated = Math.min(bytes, most);
    }

    public long limit() {
        long limit = stated;
        if (limit != 0) {
            return limit;
        }
        long held = reserved.get();
        long pause = held > reservedAtLastLook + NOTABLE_GROWTH_BYTES
                ? NANOS_BETWEEN_LOOKS_WHILE_GROWING
                : NANOS_BETWEEN_LOOKS;
        if (held > LEAST_FOLLOWING_BYTES / 8 && System.nanoTime() - lastLook >= pause) {
            lastLook = System.nanoTime();
            reservedAtLastLook = held;
            following = Math.min(most, allowance(MachineMemory.now(), held));
        }
        return following;
    }

    /// A quarter of the machine is left alone. Of the rest that is free, a process takes a quarter before it looks
    /// again, because others may be growing at the same time.
    static long allowance(@Nullable MachineMemory machine, long held) {
        return machine == null
                ? Long.MAX_VALUE
                : Math.max(LEAST_FOLLOWING_BYTES, held + (machine.available() - machine.total() / 4) / 4);
    }

    public long reserved() {
        return reserved.get();
    }

    /// The account of one plan, through which it takes its turn with others.
    ///
    /// @param checkCancelled throws if the plan should wait no longer
    public MemoryShare openShare(Runnable checkCancelled) {
        return new MemoryShare(queue, checkCancelled);
    }

    /// Registers a holder of expendable memory, which is told how many bytes to [#release] when others need them.
    public void addReclaimer(LongConsumer reclaimer) {
        reclaimers.add(reclaimer);
    }

    /// Reserves `bytes`, evicting expendable memory if need be. False means that the caller must spill or fail.
    public boolean tryReserve(long bytes) {
        for (LongConsumer reclaimer : reclaimers) {
            long missing = reserved.get() + bytes - limit();
            if (missing > 0) {
                reclaimer.accept(missing);
            }
        }
        return tryReserveUpTo(limit(), bytes);
    }

    /// Reserves `bytes` for what can neither be spilled nor done without. If that passes the limit, others must spill.
    public void reserve(long bytes) {
        if (!tryReserve(bytes)) {
            reserved.addAndGet(bytes);
        }
    }

    /// Reserves expendable memory, if that evicts nothing.
    public boolean tryReserveFree(long bytes) {
        return tryReserveUpTo(expendableLimit(), bytes);
    }

    /// Caches leave some of the budget free, so that an ordinary query does not evict what the next one reads.
    public long expendableLimit() {
        long limit = limit();
        return limit - Math.min(limit / 4, MOST_HEADROOM_BYTES);
    }

    /// Goes past the limit by up to an eighth, for which the heap has room.
    boolean tryOverdraw(long bytes) {
        return tryReserveUpTo(limit() / 8 * 9, bytes);
    }

    /// Says that large arrays are about to be made, which is the time to collect old ones.
    public void expectAllocation() {
        heap.tidy(stated);
    }

    private boolean tryReserveUpTo(long ceiling, long bytes) {
        expectAllocation();
        if (reserved.addAndGet(bytes) > ceiling) {
            reserved.addAndGet(-bytes);
            return false;
        }
        return true;
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }
}
