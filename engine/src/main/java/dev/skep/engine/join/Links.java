package dev.skep.engine.join;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// For each build row the next in its chain, made only once two rows share a code. Threads set different rows.
final class Links {
    private static final int ROWS_PER_THREAD = 1 << 17;
    private static final int MOST_THREADS = 16;

    private final int size;
    private volatile int @Nullable [] next;

    Links(int size) {
        this.size = size;
    }

    /// Into how many regions to cut an index, each for one thread. Every one of them reads all the codes.
    static int regions(int size, Execution execution) {
        return Math.clamp(size / ROWS_PER_THREAD, 1, Math.min(execution.threads(), MOST_THREADS));
    }

    void set(int row, int follower) {
        int[] links = next;
        (links != null ? links : start())[row] = follower;
    }

    /// As [RowIndex#link] returns it.
    int @Nullable [] next() {
        return next;
    }

    private synchronized int[] start() {
        int[] links = next;
        if (links == null) {
            links = Slots.repeat(-1, size, Scratch.HEAP);
            next = links;
        }
        return links;
    }
}
