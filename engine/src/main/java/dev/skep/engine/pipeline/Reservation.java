package dev.skep.engine.pipeline;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.memory.MemoryBudget;

/// An operator's share of the memory budget. Thread-safe.
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final String purpose;
    private long bytes;

    Reservation(MemoryBudget budget, String purpose) {
        this.budget = budget;
        this.purpose = purpose;
    }

    /// False, with nothing changed, if the budget cannot give that much.
    public synchronized boolean tryResize(long wanted) {
        if (wanted < bytes) {
            budget.release(bytes - wanted);
        } else if (wanted > bytes && !budget.tryReserve(wanted - bytes)) {
            return false;
        }
        bytes = wanted;
        return true;
    }

    public void resize(long wanted) {
        if (!tryResize(wanted)) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "There is not enough memory for " + purpose + ": the limit is " + (budget.limit() >> 20) + " MB",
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
