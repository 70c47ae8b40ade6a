package dev.skep.web.admin;

import dev.skep.core.Lists;
import dev.skep.server.hive.SessionSummary;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.history.History;
import dev.skep.session.history.StatementRecord;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.results.Batches;
import dev.skep.web.results.Grid;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements of all clients, and the state of the server.
public final class JobApi {
    /// How far back a search looks.
    private static final int MOST_SEARCHED = 10_000;

    record Job(
            String id,
            String state,
            String user,
            String database,
            String sql,
            Instant started,
            @Nullable Double millis,
            @Nullable Long rows,
            @Nullable String error,
            @Nullable Double progress,
            List<StatementRecord.Step> plan) {
        static Job of(StatementRecord record, boolean withPlan) {
            return new Job(
                    record.id(),
                    record.state().name().toLowerCase(Locale.ROOT),
                    record.user(),
                    record.database(),
                    record.text(),
                    record.started(),
                    record.millis(),
                    record.rows(),
                    record.error(),
                    record.activity() instanceof StatementRecord.Activity activity ? activity.progress() : null,
                    withPlan ? record.plan() : List.of());
        }
    }

    record Memory(long limit, long operators, long cache, long heap) {}

    record SpoolUse(long limit, long used) {}

    record SessionView(
            UUID id,
            String user,
            String address,
            String client,
            String database,
            Instant opened,
            long idleMillis,
            List<String> statements) {}

    record Status(Instant started, Memory memory, SpoolUse spool, List<SessionView> sessions, Grid compactions) {}

    private final Instant started = Instant.now();
    private final Skep skep;
    private final History history;
    private final Supplier<List<SessionSummary>> sessions;

    /// @param sessions those of all ports
    public JobApi(Skep skep, Supplier<List<SessionSummary>> sessions) {
        this.skep = skep;
        this.history = skep.history();
        this.sessions = sessions;
    }

    public void addTo(Routes routes) {
        routes.get("/api/jobs", this::list);
        routes.get("/api/jobs/{id}", request -> Job.of(find(request), true));
        routes.post("/api/jobs/{id}/kill", request -> {
            history.kill(visibleTo(request), find(request).id());
            return Request.DONE;
        });
        routes.get("/api/status", this::status);
    }

    private Object list(Request request) {
        String whose = visibleTo(request);
        String search = request.search();
        String user = request.optional("user");
        String state = request.optional("state");
        Predicate<StatementRecord> wanted =
                record -> (user == null || record.user().equalsIgnoreCase(user))
                        && (state == null || record.state().name().equalsIgnoreCase(state))
                        && (record.id().equals(search)
                                || record.text().toLowerCase(Locale.ROOT).contains(search));
        List<StatementRecord> running = history.running(whose);
        int depth = search.isEmpty() && user == null && state == null
                ? request.offset() + request.limit(100) + running.size()
                : MOST_SEARCHED;
        List<StatementRecord> past = Lists.filter(
                history.recent(whose, Math.min(depth, MOST_SEARCHED)),
                record -> record.state() != StatementRecord.State.RUNNING
                        && wanted.test(record)
                        && !Lists.any(running, other -> other.id().equals(record.id())));
        return Map.of(
                "running", Lists.map(Lists.filter(running, wanted), record -> Job.of(record, false)),
                "past", Lists.map(request.page(past, 100), record -> Job.of(record, false)));
    }

    private StatementRecord find(Request request) {
        return history.find(visibleTo(request), request.part("id"))
                .orElseThrow(() -> Problems.notFound("such job", null));
    }

    private Status status(Request request) {
        String whose = visibleTo(request);
        Skep.MemoryUse memory = skep.memoryUse();
        return new Status(
                started,
                new Memory(memory.limit(), memory.operators(), memory.cache(), Metrics.heapInUse()),
                new SpoolUse(skep.spool().limit(), skep.spool().used()),
                Lists.map(
                        Lists.filter(
                                sessions.get(),
                                session -> whose == null || session.user().equals(whose)),
                        session -> new SessionView(
                                session.id(),
                                session.user(),
                                session.address().getHostAddress(),
                                session.application(),
                                session.database(),
                                session.opened(),
                                session.idle().toMillis(),
                                session.statementIds())),
                compactions(request.session()));
    }

    /// None where transactions are a Hive metastore's to run.
    private static Grid compactions(Session session) {
        if (session.compute(
                execution -> execution.catalog().shared().transactions().isEmpty())) {
            return new Grid(List.of(), List.of());
        }

        Grid shown = Grid.first(Batches.of(session.show("SHOW COMPACTIONS")), Request.MOST_ITEMS);
        // As in Hive, the statement's first row is a line of titles.
        return new Grid(shown.columns(), shown.rows().subList(1, shown.rows().size()));
    }

    private static @Nullable String visibleTo(Request request) {
        return History.visibleTo(request.permissions());
    }
}
