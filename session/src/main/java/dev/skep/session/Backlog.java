package dev.skep.session;

import dev.skep.engine.pipeline.Page;
import dev.skep.engine.spill.StoredPage;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/// The pages that a statement has produced and its reader has yet to take. Not thread-safe.
final class Backlog implements AutoCloseable {
    private final ArrayDeque<Spool.Kept> entries = new ArrayDeque<>();
    private final Spool.@Nullable Shelf shelf;
    private long bytes;

    /// @param shelf null to keep all in memory
    Backlog(Spool.@Nullable Shelf shelf) {
        this.shelf = shelf;
    }

    boolean isFull() {
        return bytes >= Spool.MOST_BYTES;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    void add(Page page) {
        Spool.Kept entry = shelf == null ? new Spool.Kept(StoredPage.inMemory(page), true) : shelf.add(page);
        entries.add(entry);
        bytes += entry.page().bytes();
    }

    Page take() {
        Spool.Kept entry = entries.remove();
        bytes -= entry.page().bytes();
        Page page = entry.page().read();
        if (shelf != null) {
            shelf.release(entry);
        }
        return page;
    }

    @Override
    public void close() {
        entries.clear();
        bytes = 0;
        if (shelf != null) {
            shelf.close();
        }
    }
}
