package dev.skep.engine.pipeline;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.Scratch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// One run of a source into a receiver. The calling thread works too, so a small pipeline never waits for another.
final class Pipeline {
    /// Room for deeply nested expressions; a stack takes memory only as it is used.
    private static final long STACK_BYTES = 64L << 20;

    private static final long MOST_SPINNING_NANOS = 100_000;

    private static final ExecutorService HELPERS = Executors.newCachedThreadPool(Thread.ofPlatform()
            .daemon()
            .name("skep-worker-", 1)
            .stackSize(STACK_BYTES)
            .factory());

    private final int number;
    private final Source source;
    private final StatementContext context;
    private final AtomicInteger nextMorsel = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final AtomicLong busyNanos = new AtomicLong();
    private volatile boolean stopped;
    private final AtomicInteger helpersAtWork = new AtomicInteger();
    private boolean closed;

    Pipeline(int number, Source source, StatementContext context) {
        this.source = source;
        this.number = number;
        this.context = context;
    }

    int number() {
        return number;
    }

    Source source() {
        return source;
    }

    boolean isStopped() {
        return stopped;
    }

    long busyNanos() {
        return busyNanos.get();
    }

    /// Returns, or throws the first failure, only once no thread works on this pipeline any more.
    boolean run(int morsels, int threads, Receiver receiver) {
        for (int index = 1; index < threads; index++) {
            Worker worker = new Worker(this, index);
            HELPERS.execute(() -> {
                if (joinIn()) {
                    work(worker, morsels, receiver);
                    leave();
                }
            });
        }
        work(new Worker(this, 0), morsels, receiver);
        // The others are mostly within a short morsel of their end, which is sooner than a sleeping thread wakes.
        for (long start = System.nanoTime();
                helpersAtWork.get() > 0 && System.nanoTime() - start < MOST_SPINNING_NANOS; ) {
            Thread.onSpinWait();
        }
        awaitHelpers();
        switch (failure.get()) {
            case null -> {}
            case RuntimeException exception -> throw exception;
            case Error error -> throw error;
            case Throwable checked -> throw new IllegalStateException(checked);
        }
        return !stopped;
    }

    private void work(Worker worker, int morsels, Receiver receiver) {
        long start = System.nanoTime();
        Scratch scratch = Scratch.ofThread();
        long mark = scratch.mark();
        try {
            Sink sink = receiver.open(worker);
            for (int morsel; !stopped && (morsel = nextMorsel.getAndIncrement()) < morsels; ) {
                context.checkCancelled();
                worker.beginMorsel(morsel);
                if (!source.read(morsel, sink, scratch) || !worker.endMorsel()) {
                    stopped = true;
                }
                scratch.reset(mark);
            }
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
            stopped = true;
            scratch.reset(mark);
        }
        busyNanos.addAndGet(System.nanoTime() - start);
    }

    private synchronized boolean joinIn() {
        if (!closed) {
            helpersAtWork.incrementAndGet();
        }
        return !closed;
    }

    private synchronized void leave() {
        helpersAtWork.decrementAndGet();
        notifyAll();
    }

    private synchronized void awaitHelpers() {
        closed = true;
        while (helpersAtWork.get() > 0) {
            try {
                wait();
            } catch (InterruptedException _) {
                context.cancel();
            }
        }
    }
}
