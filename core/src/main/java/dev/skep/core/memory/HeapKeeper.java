package dev.skep.core.memory;

/// Keeps the process near a stated memory limit. A collector knows nothing of that limit, and would sooner grow the
/// heap
/// than look for the arrays that a cache has evicted. Thread-safe.
///
/// It acts only where the launcher says that the heap is Skep's alone.
final class HeapKeeper {
    private static final boolean OWN_HEAP = Boolean.getBoolean("skep.heap.own");

    /// For the young generation, and for all that is too small to be counted.
    private static final long UNCOUNTED_BYTES = 300L << 20;

    private volatile long liveBytes;

    /// Collects the garbage if the heap holds much more than `limit`, and much more than was live the last time.
    void tidy(long limit) {
        if (OWN_HEAP && isUntidy(limit)) {
            collect(limit);
        }
    }

    private synchronized void collect(long limit) {
        if (isUntidy(limit)) {
            System.gc();
            liveBytes = usedBytes();
        }
    }

    private boolean isUntidy(long limit) {
        return usedBytes() > UNCOUNTED_BYTES + Math.max(limit, liveBytes + liveBytes / 8);
    }

    private static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
