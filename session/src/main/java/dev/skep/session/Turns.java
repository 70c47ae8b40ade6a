package dev.skep.session;

import dev.skep.core.StatementContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements of one session that run or wait, and their threads. Those behind a [Cursor] run in the order of their
/// starts.
final class Turns {
    /// The limits on nesting count on this much. It is address space: memory is used only as deep as calls go.
    private static final long STACK_BYTES = 512L << 20;

    private final ExecutorService foreground = Executors.newSingleThreadExecutor(deepThreads());
    private final ExecutorService background =
            new ThreadPoolExecutor(0, 1, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), deepThreads());
    private final Spool spool;
    private final String user;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Set<Cursor> running = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Thread producer;

    Turns(Spool spool, String user) {
        this.spool = spool;
        this.user = user;
    }

    private static ThreadFactory deepThreads() {
        return Thread.ofPlatform()
                .name("skep-statement")
                .daemon()
                .stackSize(STACK_BYTES)
                .factory();
    }

    /// Runs a statement on the calling thread. A cursor that waits for its reader makes way for it.
    Outcome now(Supplier<Outcome> statement) {
        unfinished.incrementAndGet();
        try {
            return statement.get();
        } finally {
            unfinished.decrementAndGet();
        }
    }

    synchronized Cursor later(String id, Function<ResultListener, Outcome> statement) {

        Cursor cursor = new Cursor(id, new Backlog(spool.open(user)));
        unfinished.incrementAndGet();
        running.add(cursor);
        background.execute(() -> {
            producer = Thread.currentThread();
            cursor.produce(statement, () -> unfinished.get() > 1);
            running.remove(cursor);
            unfinished.decrementAndGet();
        });
        return cursor;
    }

    /// Does a statement's work on a thread with a deep stack, which a cursor's own has. Interrupting the caller cancels
    /// the statement, and still waits for its end.
    void onDeepStack(Runnable work, StatementContext context) throws ExecutionException {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        if (Thread.currentThread().equals(producer)) {
            task.run();
        } else {
            foreground.execute(task);
        }
        await(task, context);
    }

    private static void await(Future<?> work, StatementContext context) throws ExecutionException {
        try {
            work.get();
        } catch (InterruptedException e) {
            context.cancel();
            try {
                await(work, context);
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    void cancelCursors() {
        running.forEach(Cursor::cancel);
    }

    boolean isClosed() {
        return foreground.isShutdown();
    }

    /// The cursors' thread ends by itself once it is idle.
    void close() {
        foreground.shutdown();
    }
}
