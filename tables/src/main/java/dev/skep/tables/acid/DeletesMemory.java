package dev.skep.tables.acid;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;

/// Counts the deletes and row ids that one scan holds against the memory budget. Thread-safe.
///
/// They cannot be spilled, so the cache and the operators give way to them, for up to half of the budget.
public final class DeletesMemory {
    private final StatementContext context;
    private final String table;
    private long held;
    private boolean releasesAtEnd;

    public DeletesMemory(StatementContext context, String table) {
        this.context = context;
        this.table = table;
    }

    synchronized void hold(long bytes) {
        long limit = context.memory().limit();
        if (held + bytes > limit / 2) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The deletes of " + table + " need more than half of the memory limit, which is " + (limit >> 20)
                            + " MB",
                    "Raise skep.memory.limit, read fewer partitions at once, or run ALTER TABLE ... COMPACT 'major'.");
        }
        if (!releasesAtEnd && bytes > 0) {
            releasesAtEnd = true;
            context.atEnd(this::release);
        }
        context.memory().reserve(bytes);
        held += bytes;
    }

    synchronized void letGo(long bytes) {
        context.memory().release(bytes);
        held -= bytes;
    }

    public synchronized void release() {
        letGo(held);
    }
}
