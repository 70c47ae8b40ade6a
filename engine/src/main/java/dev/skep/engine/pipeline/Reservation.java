package dev.skep.engine.pipeline;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.memory.MemoryShare;

/// An operator's share of the memory budget. Thread-safe.
public final class Reservation implements AutoCloseable {
    private static final int SPARE_SHARE = 8;
    private static final long MOST_SPARE_BYTES = 1 << 20;

    private final MemoryShare share;
    private final long limit;
    private final String purpose;
    private long bytes;

    /// A little more than `bytes`, so that most calls need not take the lock that all threads share.
    private long granted;

    Reservation(MemoryShare share, long limit, String purpose) {
        this.share = share;
        this.limit = limit;
        this.purpose = purpose;
    }

    /// False, with nothing changed, if the budget cannot give that much.
    public boolean tryResize(long wanted) {
        return tryResize(wanted, false);
    }

    private synchronized boolean tryResize(long wanted, boolean essential) {
        long spare = Math.min(wanted / SPARE_SHARE, MOST_SPARE_BYTES);
        if (wanted + 2 * spare < granted) {
            share.release(granted - wanted);
            granted = wanted;
        } else if (wanted > granted) {
            if (!essential && share.tryReserve(wanted + spare - granted)) {
                granted = wanted + spare;
            } else if (essential && share.tryReserveEssential(wanted - granted)) {
                granted = wanted;
            } else {
                return false;
            }
        }
        bytes = wanted;
        return true;
    }

    public void resize(long wanted) {
        if (!tryResize(wanted, true)) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "There is not enough memory for " + purpose + ": the limit is " + (limit >> 20) + " MB",
                    "Raise skep.memory.limit, or filter the rows earlier.");
        }
    }

    public synchronized boolean tryAdd(long more) {
        return tryResize(bytes + more);
    }

    public synchronized void add(long more) {
        resize(bytes + more);
    }

    @Override
    public void close() {
        resize(0);
    }
}
