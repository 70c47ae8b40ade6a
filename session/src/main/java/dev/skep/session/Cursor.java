package dev.skep.session;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Page;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A statement that runs in the background, and whose result is pulled a batch at a time. Thread-safe.
///
/// The statement runs a few megabytes ahead of its reader and then waits. If its session is wanted for another
/// statement meanwhile, it runs to its end and leaves the unread rows in a temporary file.
///
/// The methods that wait throw the statement's failure. Interrupting one cancels the statement.
public final class Cursor implements AutoCloseable {
    private static final long RECHECK_MILLIS = 20;
    private static final int MOST_MESSAGES = 10_000;

    private static final class Alarms {
        static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name("skep-time-outs").daemon().factory());

        static {
            CLOCK.setRemoveOnCancelPolicy(true);
        }

        private Alarms() {}
    }

    private final String id;
    private final Backlog backlog;
    private final ArrayDeque<String> messages = new ArrayDeque<>();
    private @Nullable StatementContext context;
    private @Nullable List<Field> columns;
    private @Nullable Outcome outcome;
    private @Nullable SkepException failure;
    private @Nullable SkepException stopReason;
    private @Nullable Future<?> alarm;
    private boolean begun;
    private boolean hasRows;
    private long nanosHeldUp;

    Cursor(String id, Backlog backlog) {
        this.id = id;
        this.backlog = backlog;
    }

    /// A result that is already complete.
    public static Cursor over(List<Field> columns, List<Page> pages) {
        Cursor cursor = new Cursor("", new Backlog(null));
        pages.forEach(cursor.backlog::add);
        cursor.columns = columns;
        cursor.outcome = new Outcome(true, Page.rowCount(pages));
        return cursor;
    }

    /// Waits, for `patience` at most, until [#hasColumns] will not change any more, and says whether that is so.
    /// It does not throw the statement's failure.
    public synchronized boolean awaitColumns(Duration patience) {
        return await(() -> hasColumns() || isDone(), patience);
    }

    /// As [#awaitColumns], until the statement has ended or is as far ahead of its reader as it may get.
    public synchronized boolean awaitBacklog(Duration patience) {
        return await(() -> backlog.isFull() || isDone(), patience);
    }

    /// As [#awaitColumns], until the statement has ended.
    public synchronized boolean awaitEnd(Duration patience) {
        return await(this::isDone, patience);
    }

    /// Whether the statement has shown, so far, that it has a result.
    public synchronized boolean hasColumns() {
        return columns != null;
    }

    /// The time zone that the statement began with, in which its instants are shown. UTC for a listing.
    public synchronized ZoneId zone() {
        return context == null ? ZoneOffset.UTC : context.environment().zone();
    }

    /// False while the statement waits for earlier ones of its session.
    public synchronized boolean hasBegun() {
        return begun;
    }

    /// Waits until the first rows can be read or the statement has ended. None if it has no result.
    public synchronized List<Field> columns() {
        while (!isReady()) {
            pause(0);
        }
        if (failure != null && !hasRows) {
            throw failure;
        }
        return columns == null ? List.of() : columns;
    }

    /// Waits for the next rows; null after the last. The batch is never empty, and stays valid. Rows that came before
    /// a failure are delivered before it, unless the statement was cancelled.
    public synchronized @Nullable Batch next() {
        while (backlog.isEmpty() && !isDone()) {
            pause(0);
        }
        if (!backlog.isEmpty()) {
            notifyAll();
            return backlog.take().toBatch(Scratch.HEAP);
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    /// As [#next], but null at once if no rows are waiting.
    public synchronized @Nullable Batch poll() {
        return backlog.isEmpty() ? null : next();
    }

    /// Waits for the statement's end, and drops the rows that are unread.
    public synchronized Outcome finish() {
        Batch unread;
        do {
            unread = next();
        } while (unread != null);
        return Objects.requireNonNull(outcome);
    }

    /// Whether the statement has ended, well or badly. Rows may remain to be read.
    public synchronized boolean isDone() {
        return outcome != null || failure != null;
    }

    /// Null unless the statement has failed. The code is `CANCELLED` or `TIMED_OUT` if it was stopped.
    public synchronized @Nullable SkepException failure() {
        return failure;
    }

    /// The warnings and notes since the last call; of very many, the latest.
    public synchronized List<String> takeMessages() {
        List<String> taken = List.copyOf(messages);
        messages.clear();
        return taken;
    }

    /// From 0 to 1.
    public synchronized double progress() {
        return outcome != null ? 1 : context == null ? 0 : context.progress();
    }

    /// What `KILL QUERY` and the history know the statement by. Empty for a listing.
    public String id() {
        return id;
    }

    /// Makes this statement, and no other, fail soon. One that has ended, or is already committing, keeps its outcome.
    public void cancel() {
        if (!isDone()) {
            stop(new SkepException(ErrorCode.CANCELLED, "The statement was cancelled"));
        }
    }

    /// Stops the statement if it is still at work after `limit`. Time spent waiting for the reader does not count.
    public synchronized Cursor cancelAfter(Duration limit) {
        setAlarm(limit, System.nanoTime());
        return this;
    }

    /// Cancels the statement, without waiting for it, and frees the unread rows.
    @Override
    public synchronized void close() {
        cancel();
        backlog.close();
    }

    /// Runs the statement on the calling thread.
    ///
    /// @param isSessionWanted whether another statement waits for this one's end
    void produce(Function<ResultListener, Outcome> statement, BooleanSupplier isSessionWanted) {
        synchronized (this) {
            if (isDone()) {
                return;
            }
            begun = true;
        }
        try {
            end(statement.apply(new Producer(isSessionWanted)), null);
        } catch (SkepException e) {
            end(null, e);
        } catch (RuntimeException | Error e) {
            end(null, new SkepException(ErrorCode.INTERNAL, "The statement could not run: " + e).causedBy(e));
        }
    }

    private synchronized void end(@Nullable Outcome ended, @Nullable SkepException failed) {
        boolean stopped =
                stopReason != null && (columns != null || (failed != null && failed.code() == ErrorCode.CANCELLED));
        failure = stopped ? stopReason : failed;
        outcome = stopped ? null : ended;
        if (alarm != null) {
            alarm.cancel(false);
        }
        notifyAll();
    }

    private synchronized void stop(SkepException reason) {
        if (isDone() || stopReason != null) {
            return;
        }
        stopReason = reason;
        backlog.close();
        if (context != null) {
            context.cancel();
        } else if (!begun) {
            end(null, reason);
            failure = reason;
        }
        notifyAll();
    }

    private synchronized void setAlarm(Duration limit, long start) {
        long left = limit.toNanos() - (System.nanoTime() - start - nanosHeldUp);
        if (left <= 0) {
            stop(new SkepException(ErrorCode.TIMED_OUT, "The statement timed out after " + limit.toMillis() + " ms"));
        } else if (!isDone()) {
            alarm = Alarms.CLOCK.schedule(() -> setAlarm(limit, start), left, TimeUnit.NANOSECONDS);
        }
    }

    private boolean await(BooleanSupplier condition, Duration patience) {
        long start = System.nanoTime();
        for (long left = patience.toNanos();
                !condition.getAsBoolean() && left > 0;
                left = patience.toNanos() - (System.nanoTime() - start)) {
            pause(Math.ceilDiv(left, 1_000_000));
        }
        return condition.getAsBoolean();
    }

    private boolean isReady() {
        return hasRows || isDone();
    }

    /// An interrupted caller still learns how the statement ended: a write may have been committed.
    @SuppressWarnings("WaitNotInLoop") // Every caller loops.
    private void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException _) {
            cancel();
            while (!isDone()) {
                pause(0);
            }
            Thread.currentThread().interrupt();
        }
    }

    private final class Producer implements ResultListener {
        private final BooleanSupplier isSessionWanted;
        private List<Type> types = List.of();

        Producer(BooleanSupplier isSessionWanted) {
            this.isSessionWanted = isSessionWanted;
        }

        @Override
        public void started(StatementContext started) {
            synchronized (Cursor.this) {
                context = started;
                if (stopReason != null) {
                    started.cancel();
                    throw stopReason;
                }
            }
        }

        @Override
        public void columns(List<Field> fields) {
            synchronized (Cursor.this) {
                types = Lists.map(fields, Field::type);
                columns = fields;
                Cursor.this.notifyAll();
            }
        }

        @Override
        public void rows(Batch batch) {
            if (batch.size() == 0) {
                return;
            }
            Page page = Page.copyOf(batch, types);
            synchronized (Cursor.this) {
                StatementContext running = Objects.requireNonNull(context);
                running.checkCancelled();
                while (backlog.isFull() && !isSessionWanted.getAsBoolean()) {
                    awaitReader();
                    running.checkCancelled();
                }
                backlog.add(page);
                hasRows = true;
                Cursor.this.notifyAll();
            }
        }

        private void awaitReader() {
            long start = System.nanoTime();
            try {
                Cursor.this.wait(RECHECK_MILLIS);
            } catch (InterruptedException e) {
                cancel();
            }
            nanosHeldUp += System.nanoTime() - start;
        }

        @Override
        public void message(String text) {
            synchronized (Cursor.this) {
                if (messages.size() == MOST_MESSAGES) {
                    messages.remove();
                }
                messages.add(text);
            }
        }
    }
}
