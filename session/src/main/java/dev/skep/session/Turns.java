package dev.skep.session;

import dev.skep.core.StatementContext;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements of one session that run or wait, and their threads. Those behind a [Cursor] run in the order of their
/// starts.
final class Turns {
    /// The limits on nesting count on this much. It is address space: memory is used only as deep as calls go.
    private static final long STACK_BYTES = 512L << 20;

    /// Shared by all sessions, of which many last for one call.
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skep-statement")
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());

    private final Spool spool;
    private final String user;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Set<Cursor> running = ConcurrentHashMap.newKeySet();
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean producing;
    private volatile @Nullable Thread producer;
    private volatile @Nullable Thread driver;
    private volatile boolean closed;

    Turns(Spool spool, String user) {
        this.spool = spool;
        this.user = user;
    }

    /// The work gets the caller's class loader, as it would on a new thread.
    private static void onSharedThread(Runnable work) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        THREADS.execute(() -> {
            Thread.currentThread().setContextClassLoader(loader);
            work.run();
        });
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

        if (!producing) {
            onSharedThread(this::produceAll);
            producing = true;
        }
        Cursor cursor = new Cursor(id, new Backlog(spool.open(user)));
        unfinished.incrementAndGet();
        running.add(cursor);
        waiting.add(() -> {
            cursor.produce(statement, () -> unfinished.get() > 1);
            running.remove(cursor);
            unfinished.decrementAndGet();
        });
        return cursor;
    }

    private void produceAll() {
        for (Runnable next = takeTurn(); next != null; next = takeTurn()) {
            next.run();
        }
    }

    private synchronized @Nullable Runnable takeTurn() {
        Runnable next = waiting.poll();
        producing = next != null;
        producer = producing ? Thread.currentThread() : null;
        return next;
    }

    /// Runs `script` on a thread with a deep stack, so that its statements need no other.
    int drive(IntSupplier script) {
        Supplier<Integer> driving = () -> {
            driver = Thread.currentThread();
            try {
                return script.getAsInt();
            } finally {
                driver = null;
            }
        };
        try {
            return CompletableFuture.supplyAsync(driving, Turns::onSharedThread).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    /// Does a statement's work on a thread with a deep stack, which a cursor's own has. Interrupting the caller cancels
    /// the statement, and still waits for its end.
    void onDeepStack(Runnable work, StatementContext context) throws ExecutionException {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        if (Thread.currentThread().equals(producer) || Thread.currentThread().equals(driver)) {
            task.run();
        } else {
            onSharedThread(task);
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
        return closed;
    }

    void close() {
        closed = true;
    }
}
