package dev.skep.web.editor;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.server.hive.SessionSummary;
import dev.skep.session.Session;
import dev.skep.session.settings.ServerSettings;
import dev.skep.web.http.Caller;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Tokens;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The sessions of the web port, each with its latest run. Thread-safe.
public final class Desks {
    static final int MOST_OF_A_USER = 50;

    /// Nobody else has the name of a session that a run has to itself.
    private record Key(Caller caller, String name, boolean named) {}

    /// A session and its latest run.
    private static final class Desk {
        final UUID id = UUID.randomUUID();
        final Instant opened = Instant.now();
        final Session session;
        final InetAddress address;
        Instant used = opened;

        @Nullable
        Run run;

        Desk(Session session, InetAddress address) {
            this.session = session;
            this.address = address;
        }

        boolean isBusy() {
            return run != null && run.isRunning();
        }
    }

    private final Function<String, Session> opener;
    private final Settings settings;
    private final ExecutorService threads;
    private final Map<Key, Desk> desks = new HashMap<>();

    /// @param threads on which sessions are closed, since that waits for their statements
    public Desks(Function<String, Session> opener, Settings settings, ExecutorService threads) {
        this.opener = opener;
        this.settings = settings;
        this.threads = threads;
    }

    /// Puts a new run in the place of the session's last one.
    ///
    /// @param name null for a session of its own
    synchronized Run replaceRun(Request request, @Nullable String name, Function<Session, Run> make) {
        Key key = new Key(request.caller(), name == null ? Tokens.next() : name, name != null);
        Desk desk = desks.get(key);
        if (desk == null) {
            makeRoom(request.caller());
            desk = new Desk(
                    opener.apply(request.user()),
                    InetAddress.ofLiteral(request.context().ip()));
            desks.put(key, desk);
        }
        Run run = make.apply(desk.session);
        if (desk.run != null) {
            desk.run.free();
        }
        desk.run = run;
        desk.used = Instant.now();
        return run;
    }

    synchronized Run run(Caller caller, String id) {
        for (Map.Entry<Key, Desk> entry : desks.entrySet()) {
            if (entry.getKey().caller.equals(caller)
                    && entry.getValue().run instanceof Run run
                    && run.id().equals(id)) {
                entry.getValue().used = Instant.now();
                return run;
            }
        }
        throw Problems.notFound(
                "such run",
                "A later run has taken its place, or its results were left unread for too long. Run it again.");
    }

    synchronized void free(Run run) {
        closeIf((key, desk) -> desk.run == run && !key.named);
        Lists.filter(desks.values(), desk -> desk.run == run).forEach(desk -> desk.run = null);
        run.free();
    }

    synchronized void close(Caller caller, String name) {
        closeIf((key, _) -> key.equals(new Key(caller, name, true)));
    }

    public synchronized void closeAllOf(String user) {
        closeIf((key, _) -> key.caller.user().equals(user));
    }

    /// The oldest first.
    public synchronized List<SessionSummary> list() {
        List<SessionSummary> all = new ArrayList<>();
        desks.forEach((key, desk) -> {
            if (key.named || desk.isBusy()) {
                all.add(new SessionSummary(
                        desk.id,
                        key.caller.user(),
                        desk.address,
                        "Web",
                        desk.session.currentDatabase(),
                        desk.opened,
                        desk.isBusy() ? Duration.ZERO : Duration.between(desk.used, Instant.now()),
                        desk.run == null ? List.of() : desk.run.runningIds()));
            }
        });
        all.sort(Comparator.comparing(SessionSummary::opened));
        return all;
    }

    /// Frees the results and closes the sessions that have been idle for too long.
    public synchronized void sweep() {
        Lists.filter(desks.values(), Desk::isBusy).forEach(desk -> desk.used = Instant.now());
        for (Desk desk : List.copyOf(desks.values())) {
            if (desk.run != null && hasLapsed(desk, ServerSettings.IDLE_OPERATION)) {
                free(desk.run);
            }
        }
        closeIf((_, desk) -> hasLapsed(desk, ServerSettings.IDLE_SESSION));
    }

    /// Lets the runs go on until `deadline`, and then closes all sessions.
    public void stop(Instant deadline) {
        List<Run> runs = new ArrayList<>();
        synchronized (this) {
            desks.values().forEach(desk -> Optional.ofNullable(desk.run).ifPresent(runs::add));
        }
        runs.forEach(run -> run.awaitEnd(Duration.between(Instant.now(), deadline)));
        synchronized (this) {
            closeIf((_, _) -> true);
        }
    }

    private boolean hasLapsed(Desk desk, Setting<Duration> limit) {
        return settings.get(limit).isPositive()
                && desk.used.plus(settings.get(limit)).isBefore(Instant.now());
    }

    /// Browsers do not say when they are closed, so the longest idle makes way. One with no name goes first.
    private void makeRoom(Caller caller) {
        List<Map.Entry<Key, Desk>> own =
                Lists.filter(desks.entrySet(), entry -> entry.getKey().caller.equals(caller));
        if (own.size() >= MOST_OF_A_USER) {
            Key oldest = own.stream()
                    .filter(entry -> !entry.getValue().isBusy())
                    .min(Comparator.<Map.Entry<Key, Desk>, Boolean>comparing(entry -> entry.getKey().named)
                            .thenComparing(entry -> entry.getValue().used))
                    .orElseThrow(() -> new SkepException(
                            ErrorCode.TOO_MANY_REQUESTS,
                            "You have " + MOST_OF_A_USER + " scripts running",
                            "Wait for one to end, or cancel one."))
                    .getKey();
            closeIf((key, _) -> key.equals(oldest));
        }
    }

    private void closeIf(BiPredicate<Key, Desk> test) {
        desks.entrySet().removeIf(entry -> {
            Desk desk = entry.getValue();
            if (!test.test(entry.getKey(), desk)) {
                return false;
            }
            if (desk.run != null) {
                desk.run.free();
            }
            threads.execute(desk.session::close);
            return true;
        });
    }
}
