package dev.skep.metastore.jdbc;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// A pool of connections, opened as they are needed. Thread-safe.
///
/// Pool libraries test a connection before lending it, which is a round trip. Here the first statement is the test.
final class Links {
    interface Work<T> {
        T run(Link link) throws SQLException;
    }

    /// A connection that is lent out, and what its first statement gave.
    record Lent<T>(Link link, T result) {}

    private static final int MOST_SHARED = 16;

    final Connector connector;
    private final boolean single;
    private final Semaphore free;
    private final Deque<Link> idle = new ArrayDeque<>();
    private boolean closed;

    /// @param single whether there is only ever one connection, because state lives in it
    Links(Connector connector, boolean single) {
        this.connector = connector;
        this.single = single;
        this.free = new Semaphore(single ? 1 : MOST_SHARED, true);
    }

    /// Runs `first` on a connection, which the caller must then [#release].
    ///
    /// @param repeatable whether `first` may be tried again, on a new connection, if an idle one proves to be dead
    <T> Lent<T> borrow(boolean repeatable, Work<T> first) {
        free.acquireUninterruptibly();
        Link link = null;
        try {
            link = takeIdle();
            if (link != null) {
                try {
                    return new Lent<>(link, first.run(link));
                } catch (SQLException e) {
                    if (single || !repeatable || !(Connector.isLost(e) || link.isClosed())) {
                        throw e;
                    }
                    link.close();
                    link = null;
                    closeIdle();
                }
            }
            link = new Link(connector);
            return new Lent<>(link, first.run(link));
        } catch (SQLException e) {
            abandon(link, e);
            throw connector.failure(e);
        } catch (RuntimeException | Error e) {
            abandon(link, null);
            throw e;
        }
    }

    private void abandon(@Nullable Link link, @Nullable SQLException cause) {
        if (link == null) {
            free.release();
            return;
        }
        if (cause != null && Connector.isLost(cause)) {
            link.close();
        }
        release(link);
    }

    /// Runs `work` on a connection that is then free again.
    <T> T once(boolean repeatable, Work<T> work) {
        Lent<T> lent = borrow(repeatable, work);
        release(lent.link());
        return lent.result();
    }

    /// @param link closed, or outside any transaction
    synchronized void release(Link link) {
        if (closed) {
            link.close();
        } else if (link.isClosed()) {
            // What ended one connection has most likely ended the others.
            closeIdle();
            closed = single;
        } else {
            idle.push(link);
        }
        free.release();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        closeIdle();
    }

    private synchronized @Nullable Link takeIdle() throws SQLException {
        if (closed) {
            throw new SQLException("the connection is closed", "08003");
        }
        return idle.poll();
    }

    private synchronized void closeIdle() {
        idle.forEach(Link::close);
        idle.clear();
    }
}
