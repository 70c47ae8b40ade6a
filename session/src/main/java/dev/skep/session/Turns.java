package dev.skep.session;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements of one session that run or wait. Those behind a [Cursor] run in the order of their starts.
final class Turns {
    private final Spool spool;
    private final String user;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Set<Cursor> running = ConcurrentHashMap.newKeySet();
    private @Nullable ThreadPoolExecutor background;

    Turns(Spool spool, String user) {
        this.spool = spool;
        this.user = user;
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
        if (background == null) {
            background = new ThreadPoolExecutor(
                    0,
                    1,
                    5,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    Thread.ofPlatform().name("skep-cursor").daemon().factory());
        }
        Cursor cursor = new Cursor(id, new Backlog(spool.open(user)));
        unfinished.incrementAndGet();
        running.add(cursor);
        background.execute(() -> {
            cursor.produce(statement, () -> unfinished.get() > 1);
            running.remove(cursor);
            unfinished.decrementAndGet();
        });
        return cursor;
    }

    void cancelCursors() {
        running.forEach(Cursor::cancel);
    }
}
