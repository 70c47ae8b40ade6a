package dev.skep.server.hive;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.server.transport.Caller;
import dev.skep.session.Session;
import dev.skep.session.settings.ServerSettings;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;

/// The open sessions of a server, which it finds by handle, counts, and closes when they are left idle. Thread-safe.
public final class Sessions implements AutoCloseable {
    private static final Duration SWEEP = Duration.ofMillis(500);
    private static final Duration STOP_CHECK = Duration.ofMillis(20);

    private final Function<String, Session> opener;
    private final Settings settings;
    private final Consumer<String> notices;
    private final Map<UUID, ClientSession> sessions = new ConcurrentHashMap<>();
    private final Map<UUID, Operation> operations = new ConcurrentHashMap<>();
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("skep-sweeper").daemon().factory());

    /// Closing waits for a statement to stop, which must not hold up the sweep.
    private final ExecutorService closers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("skep-closer").daemon().factory());

    private volatile boolean stopping;

    /// @param opener opens a session for a user
    /// @param notices takes what the operator should know
    public Sessions(Function<String, Session> opener, Settings settings, Consumer<String> notices) {
        this.opener = opener;
        this.settings = settings;
        this.notices = notices;
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, 0, SWEEP.toMillis(), TimeUnit.MILLISECONDS);
    }

    /// The oldest first.
    public List<SessionSummary> list() {
        return sessions.values().stream()
                .map(ClientSession::summary)
                .sorted(Comparator.comparing(SessionSummary::opened))
                .toList();
    }

    public boolean isStopping() {
        return stopping;
    }

    /// Refuses new sessions and statements, and waits for the running ones, for `grace` at most.
    public void drain(Duration grace) {
        stopping = true;
        long start = System.nanoTime();
        while (System.nanoTime() - start < grace.toNanos()
                && sessions.values().stream().anyMatch(ClientSession::hasUnfinished)) {
            LockSupport.parkNanos(STOP_CHECK.toNanos());
        }
    }

    /// Cancels what still runs, and returns when every session has been cleared away.
    @Override
    public void close() {
        sweeper.close();
        synchronized (this) {
            stopping = true;
            closeAllSoon(sessions.values());
            closers.shutdown();
        }
        closers.close();
    }

    ClientSession open(Caller caller, String user, TProtocolVersion version) {
        ClientSession opened = new ClientSession(caller, user, opener.apply(user), version, operations);
        try {
            enter(opened);
        } catch (SkepException refusal) {
            opened.close();
            throw refusal;
        }
        return opened;
    }

    /// Another user's handle gets the same answer as one that never was.
    ClientSession findSession(Caller caller, THandleIdentifier handle) {
        ClientSession found = sessions.get(Handles.id(handle));
        if (found == null || !Handles.proves(handle, found.handle()) || !found.belongsTo(caller)) {
            throw invalidSession();
        }
        return found;
    }

    Operation findOperation(Caller caller, THandleIdentifier handle) {
        Operation found = operations.get(Handles.id(handle));
        if (found == null
                || !Handles.proves(handle, found.handle())
                || !found.session().belongsTo(caller)) {
            throw new SkepException(
                    ErrorCode.INVALID_HANDLE,
                    "Invalid OperationHandle",
                    "The statement was closed, or left unread for longer than " + ServerSettings.IDLE_OPERATION.key()
                            + ". Run it again.");
        }
        return found;
    }

    void close(ClientSession session) {
        closeSoon(session).join();
    }

    List<ClientSession> openedBy(Caller caller) {
        return sessions.values().stream()
                .filter(session -> session.wasOpenedBy(caller))
                .toList();
    }

    void closeOpenedBy(Caller caller) {
        closeAllSoon(openedBy(caller));
    }

    public void checkNotStopping() {
        if (stopping) {
            throw new SkepException(ErrorCode.SESSION_REFUSED, "The server is stopping");
        }
    }

    static SkepException invalidSession() {
        return new SkepException(
                ErrorCode.INVALID_HANDLE,
                "Invalid SessionHandle",
                "The session was closed, or idle for longer than " + ServerSettings.IDLE_SESSION.key()
                        + ". Connect again.");
    }

    private synchronized void enter(ClientSession session) {
        checkNotStopping();
        checkBelow(ServerSettings.MOST_SESSIONS, sessions.size(), "The server");
        long own = sessions.values().stream()
                .filter(other -> other.user().equals(session.user()))
                .count();
        checkBelow(ServerSettings.MOST_SESSIONS_OF_A_USER, own, "User " + session.user());
        sessions.put(Handles.id(session.handle()), session);
    }

    private void checkBelow(Setting<Long> limit, long count, String holder) {
        long most = settings.get(limit);
        if (most > 0 && count >= most) {
            throw new SkepException(
                    ErrorCode.SESSION_REFUSED,
                    holder + " has reached the limit of " + most + " sessions",
                    "Close some connections, or have the operator raise " + limit.key() + ".");
        }
    }

    private synchronized CompletableFuture<?> closeSoon(ClientSession session) {
        if (sessions.remove(Handles.id(session.handle())) == null) {
            return CompletableFuture.completedFuture(session);
        }
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        session.close();
                    } catch (SkepException e) {
                        notices.accept("A session of " + session.user() + " was not cleared away: " + e.getMessage());
                    }
                },
                closers);
    }

    private void closeAllSoon(Collection<ClientSession> ended) {
        for (ClientSession session : ended) {
            var _ = closeSoon(session);
        }
    }

    private void sweep() {
        Duration operationLimit = settings.get(ServerSettings.IDLE_OPERATION);
        Duration sessionLimit = settings.get(ServerSettings.IDLE_SESSION);
        for (ClientSession session : sessions.values()) {
            session.closeAbandoned(operationLimit);
            if (session.activity().hasLapsed(sessionLimit)) {
                var _ = closeSoon(session);
            }
        }
    }
}
