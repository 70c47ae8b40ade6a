package dev.skep.formats.parquet.write;

import dev.skep.formats.BatchWriter;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/// Compresses and stores one column's pages in order. Where there is a thread to spare, each is done there while the
/// writer encodes the next.
final class PageQueue {
    @FunctionalInterface
    interface Work {
        void run() throws IOException;
    }

    private final boolean parallel;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    PageQueue(boolean parallel) {
        this.parallel = parallel;
    }

    /// Waits for the page before.
    void add(Work page) {
        await();
        if (parallel) {
            last = CompletableFuture.runAsync(() -> run(page));
        } else {
            run(page);
        }
    }

    /// Waits for the page before, and does this one here.
    void addNow(Work page) {
        await();
        run(page);
    }

    void await() {
        try {
            last.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(e.getCause());
        }
    }

    private static void run(Work page) {
        try {
            page.run();
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }
}
