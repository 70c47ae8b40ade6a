package dev.skep.core.memory;

/// Collects garbage where the collector would sooner use more memory. New memory costs more than a collection does, and
/// the collector knows nothing of a stated limit. Thread-safe.
///
/// It acts only where the launcher says that the heap is Skep's alone, and has the serial collector.
final class HeapKeeper {
    private static final boolean OWN_HEAP = Boolean.getBoolean("skep.heap.own");

    /// For the young generation, and for all that is too small to be counted.
    private static final long UNCOUNTED_BYTES = 300L << 20;

    /// With less than this free, what survives the young generation might not fit in the old one, which would grow.
    private static final long YOUNG_BYTES = 200L << 20;

    private volatile long liveBytes;

    /// @param limit as stated, or 0
    void tidy(long limit) {
        if (OWN_HEAP && isUntidy(limit)) {
            collect(limit);
        }
    }

    private synchronized void collect(long limit) {
        if (isUntidy(limit)) {
            System.gc();
            Runtime runtime = Runtime.getRuntime();
            liveBytes = runtime.totalMemory() - runtime.freeMemory();
        }
    }

    private boolean isUntidy(long limit) {
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.freeMemory();
        long used = runtime.totalMemory() - free;
        boolean mayHaveGarbage = used > liveBytes + Math.max(liveBytes / 8, YOUNG_BYTES);
        long enough = limit == 0 ? 2 * liveBytes : Math.min(limit, 2 * liveBytes);
        return mayHaveGarbage && (free < YOUNG_BYTES || used > enough + UNCOUNTED_BYTES);
    }
}
