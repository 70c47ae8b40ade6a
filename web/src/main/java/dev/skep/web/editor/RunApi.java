package dev.skep.web.editor;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.skep.server.WebSite;
import dev.skep.session.Cursor;
import dev.skep.session.Session;
import dev.skep.session.Spool;
import dev.skep.session.settings.HiveSettings;
import dev.skep.session.settings.WebSettings;
import dev.skep.sql.ScriptSplitter;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.results.Batches;
import dev.skep.web.results.Download;
import dev.skep.web.results.KeptResult;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/// Running scripts, and reading their results.
public final class RunApi {
    private static final int USUAL_WAIT_MILLIS = 500;
    private static final int LONGEST_WAIT_MILLIS = 30_000;
    private static final int USUAL_ROWS = 200;
    private static final int LONGEST_SESSION_NAME = 128;

    /// Rows are numbered with an `int`, and a sort holds 24 bytes for each.
    private static final int MOST_KEPT_ROWS = 50_000_000;

    record Start(
            @Nullable String sql,
            @Nullable Map<String, String> variables,
            @Nullable Integer cursor,
            @Nullable String session,
            @Nullable String database,

            @JsonProperty("wait") @Nullable Integer patience,

            @Nullable Integer limit) {}

    private final WebSite.Host host;
    private final Desks desks;
    private final RunHistory history;
    private final ExecutorService threads;
    private final Spool spool;
    private final int keptRows;

    public RunApi(WebSite.Host host, Desks desks, RunHistory history, ExecutorService threads) {
        this.host = host;
        this.desks = desks;
        this.history = history;
        this.threads = threads;
        this.spool = host.skep().spool();
        this.keptRows = Math.clamp(host.skep().settings().get(WebSettings.RESULT_ROWS), 1, MOST_KEPT_ROWS);
    }

    public void addTo(Routes routes) {
        routes.post("/api/runs", this::start);
        routes.get(
                "/api/runs/{id}",
                request -> await(find(request), request.number("wait", USUAL_WAIT_MILLIS), request.limit(USUAL_ROWS)));
        routes.post("/api/runs/{id}/cancel", request -> {
            Run run = find(request);
            run.cancel();
            return await(run, USUAL_WAIT_MILLIS, USUAL_ROWS);
        });
        routes.delete("/api/runs/{id}", request -> {
            desks.free(find(request));
            return Request.DONE;
        });
        routes.get("/api/runs/{id}/results/{n}", this::page);
        routes.get("/api/runs/{id}/results/{n}/download", this::download);
        routes.post("/api/query", this::query);
        routes.delete("/api/sessions/{name}", request -> {
            desks.close(request.caller(), request.part("name"));
            return Request.DONE;
        });
    }

    private Run.View start(Request request) {
        host.sessions().checkNotStopping();
        Start start = request.body(Start.class);
        String sql = Problems.required(start.sql, "sql");
        if (start.session != null && start.session.length() > LONGEST_SESSION_NAME) {
            throw Problems.invalid("A session's name has at most " + LONGEST_SESSION_NAME + " characters", null);
        }
        Run run = desks.replaceRun(request, start.session, session -> new Run(session, sql, start.cursor));
        String user = request.user();
        Instant started = Instant.now();
        threads.execute(() ->
                run.execute(session -> setUp(session, start), () -> spool.open(user), keptRows, ending -> {
                    // What scripts run would crowd out what their user typed. The jobs have it all.
                    if (start.session != null) {
                        history.add(
                                user, start.cursor == null ? sql : String.join("", run.statements()), started, ending);
                    }
                }));
        return await(
                run,
                Objects.requireNonNullElse(start.patience, USUAL_WAIT_MILLIS),
                Objects.requireNonNullElse(start.limit, USUAL_ROWS));
    }

    private static void setUp(Session session, Start start) {
        if (start.variables != null) {
            start.variables.forEach((name, value) -> session.set(
                    name.contains(":") ? name : "hivevar:" + name, Problems.required(value, "a value for " + name)));
        }
        use(session, start.database);
    }

    private static void use(Session session, @Nullable String database) {
        if (database != null && !database.equalsIgnoreCase(session.currentDatabase())) {
            if (database.contains("${")) {
                throw Problems.invalid("A database's name cannot hold a variable", null);
            }
            session.use(database);
        }
    }

    private static Run.View await(Run run, int millis, int rows) {
        run.awaitEnd(Duration.ofMillis(Math.clamp(millis, 0, LONGEST_WAIT_MILLIS)));
        return run.view(Math.clamp(rows, 0, Request.MOST_ITEMS));
    }

    private Object page(Request request) {
        try (KeptResult result = find(request).result(statementNumber(request))) {
            return result.window(
                    request.offset(),
                    request.limit(USUAL_ROWS),
                    request.number("sort", KeptResult.UNSORTED),
                    request.flag("descending"));
        }
    }

    private Object download(Request request) throws IOException {
        Run run = find(request);
        Download format = Download.askedBy(request);
        int number = statementNumber(request);
        try (KeptResult result = run.result(number)) {
            if (!result.isTruncated()) {
                return format.send(request, result);
            }
        }
        run.checkRepeatable(number);
        if (request.flag("check") && !format.hasLimits()) {
            return Request.DONE;
        }
        try (Cursor cursor = run.repeatLast()) {
            return format.send(request, Batches.of(cursor), spool);
        }
    }

    private Object query(Request request) throws IOException {
        host.sessions().checkNotStopping();
        Download format = Download.askedBy(request);
        List<ScriptSplitter.Piece> statements = ScriptSplitter.split(request.bodyText());
        if (statements.isEmpty()) {
            throw Problems.invalid("The body holds no statement", null);
        }
        Session session = request.session();
        session.set(
                HiveSettings.SUBSTITUTE_VARIABLES.key(),
                host.skep().settings().get(HiveSettings.SUBSTITUTE_VARIABLES).toString());
        use(session, request.optional("database"));
        statements
                .subList(0, statements.size() - 1)
                .forEach(statement -> Run.start(session, statement.text()).finish());
        try (Cursor cursor = Run.start(session, statements.getLast().text())) {
            Batches rows = Batches.of(cursor);
            return cursor.hasColumns()
                    ? format.send(request, rows, spool)
                    : Map.of("written", cursor.finish().rows());
        }
    }

    private Run find(Request request) {
        return desks.run(request.caller(), request.part("id"));
    }

    private static int statementNumber(Request request) {
        if (!request.part("n").matches("[0-9]{1,9}")) {
            throw Problems.notFound("such result", "Statements are numbered from 0.");
        }
        return Integer.parseInt(request.part("n"));
    }
}
