package dev.skep.web.editor;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Cursor;
import dev.skep.session.Session;
import dev.skep.session.Spool;
import dev.skep.session.settings.ServerSettings;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Tokens;
import dev.skep.web.results.Batches;
import dev.skep.web.results.KeptResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The statements of one script, as they run and afterwards. Thread-safe.
final class Run {
    private static final long MOST_KEPT_BYTES = 256L << 20;
    private static final int MOST_MESSAGES = 100;

    /// Of a long script, only the latest results come with rows unasked.
    private static final int MOST_FILLED_RESULTS = 20;

    enum State {
        WAITING,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED,
        SKIPPED;

        @JsonValue
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record View(String id, State state, double progress, String database, List<StepView> statements) {}

    record StepView(
            @Nullable String id,
            int from,
            int to,
            State state,
            @Nullable Double millis,
            @Nullable Long written,
            List<String> messages,
            Problems.@Nullable Shown error,
            KeptResult.@Nullable Window result) {}

    /// How a run ended.
    ///
    /// @param rows of its last statement
    record Ending(
            State state,
            String database,
            double millis,
            @Nullable Long rows) {}

    private static final class Step {
        final Script.Part part;
        final List<String> messages = new ArrayList<>();
        State state = State.WAITING;
        long started;

        @Nullable
        String id;

        @Nullable
        Double millis;

        @Nullable
        Long written;

        Problems.@Nullable Shown error;

        @Nullable
        KeptResult result;

        Step(Script.Part part) {
            this.part = part;
        }
    }

    private final String id = Tokens.next();
    private final Session session;
    private final Script script;
    private final List<Step> steps;
    private State state = State.RUNNING;
    private int current;
    private @Nullable Cursor cursor;
    private boolean cancelled;
    private boolean freed;

    /// @param at an offset whose statement alone is to run; null for all
    Run(Session session, String text, @Nullable Integer at) {
        this.session = session;
        this.script = new Script(text);
        this.steps = Lists.map(at == null ? script.parts() : script.partAt(at), Step::new);
    }

    String id() {
        return id;
    }

    /// The texts of its statements.
    List<String> statements() {
        return Lists.map(steps, step -> step.part.text());
    }

    /// Runs the statements on the calling thread.
    ///
    /// @param setUp whose failure counts as the first statement's
    /// @param atEnd is called before anyone learns that the run has ended
    void execute(Consumer<Session> setUp, Supplier<Spool.Shelf> shelves, int mostRows, Consumer<Ending> atEnd) {
        long start = System.nanoTime();
        State reached = State.SUCCEEDED;
        Long rows = null;
        String database = session.currentDatabase();
        for (int i = 0; i < steps.size() && reached == State.SUCCEEDED; i++) {
            Step step = steps.get(i);
            step.started = System.nanoTime();
            try {
                if (i == 0) {
                    setUp.accept(session);
                    database = session.currentDatabase();
                }
                rows = execute(i, shelves, mostRows);
            } catch (RuntimeException | OutOfMemoryError e) {
                rows = null;
                reached = fail(
                        step,
                        e instanceof SkepException known
                                ? known
                                : new SkepException(ErrorCode.INTERNAL, "The statement could not run: " + e));
            }
        }
        try {
            atEnd.accept(new Ending(reached, database, millisSince(start), rows));
        } finally {
            end(reached);
        }
    }

    private @Nullable Long execute(int index, Supplier<Spool.Shelf> shelves, int mostRows) {
        Step step = steps.get(index);
        try (Cursor started = begin(index)) {
            Batches rows = Batches.of(started);
            if (!started.hasColumns()) {
                long written = started.finish().rows();
                succeed(step, null, written);
                return written;
            }
            KeptResult result = KeptResult.of(rows, shelves.get(), mostRows, MOST_KEPT_BYTES);
            succeed(step, result, null);
            return result.isTruncated() ? null : Long.valueOf(result.total());
        }
    }

    private synchronized Cursor begin(int index) {
        if (cancelled) {
            throw new SkepException(ErrorCode.CANCELLED, "The script was cancelled");
        }
        Step step = steps.get(index);
        Cursor started = start(session, step.part.text());
        current = index;
        cursor = started;
        step.id = started.id();
        step.state = State.RUNNING;
        return started;
    }

    /// Starts a statement under the time limit that the session's settings have.
    static Cursor start(Session session, String statement) {
        Duration limit = session.settings().get(ServerSettings.QUERY_TIMEOUT);
        Cursor started = session.start(statement);
        return limit.isPositive() ? started.cancelAfter(limit) : started;
    }

    private synchronized void succeed(Step step, @Nullable KeptResult result, @Nullable Long written) {
        conclude(step, State.SUCCEEDED);
        step.written = written;
        if (!freed) {
            step.result = result;
        } else if (result != null) {
            result.close();
        }
    }

    private synchronized State fail(Step step, SkepException failure) {
        step.error =
                step.id == null ? Problems.Shown.of(failure) : script.place(failure, step.part, session::substitute);
        conclude(step, failure.code() == ErrorCode.CANCELLED ? State.CANCELLED : State.FAILED);
        return step.state;
    }

    private void conclude(Step step, State reached) {
        takeMessages();
        cursor = null;
        step.state = reached;
        step.millis = millisSince(step.started);
    }

    private synchronized void end(State reached) {
        Lists.filter(steps, step -> step.state == State.WAITING).forEach(step -> step.state = State.SKIPPED);
        state = reached;
        notifyAll();
    }

    synchronized boolean isRunning() {
        return state == State.RUNNING;
    }

    /// The statement that runs now, if one does.
    synchronized List<String> runningIds() {
        return cursor == null ? List.of() : List.of(cursor.id());
    }

    synchronized void awaitEnd(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (isRunning() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void cancel() {
        cancelled = true;
        if (cursor != null) {
            cursor.cancel();
        }
    }

    /// Cancels it, and lets go of its results.
    synchronized void free() {
        cancel();
        freed = true;
        for (Step step : steps) {
            if (step.result != null) {
                step.result.close();
                step.result = null;
            }
        }
    }

    /// The caller closes it.
    synchronized KeptResult result(int index) {
        if (index < steps.size() && steps.get(index).result instanceof KeptResult result && result.hold()) {
            return result;
        }
        throw Problems.notFound("result of statement " + index + " in this run", null);
    }

    /// Fails unless [#repeatLast] gives the result of this statement.
    void checkRepeatable(int index) {
        if (index != steps.size() - 1) {
            throw Problems.invalid(
                    "Not all of this result was kept, and later statements may have changed what its query gives",
                    "Run the query by itself, and download that result.");
        }
    }

    Cursor repeatLast() {
        return start(session, steps.getLast().part.text());
    }

    /// @param limit the rows of each result
    synchronized View view(int limit) {
        takeMessages();
        List<StepView> views = new ArrayList<>();
        int filled = 0;
        for (Step step : steps.reversed()) {
            views.add(new StepView(
                    step.id,
                    step.part.from(),
                    step.part.to(),
                    step.state,
                    step.state == State.RUNNING ? Double.valueOf(millisSince(step.started)) : step.millis,
                    step.written,
                    List.copyOf(step.messages),
                    step.error,
                    step.result == null
                            ? null
                            : step.result.window(
                                    0, filled++ < MOST_FILLED_RESULTS ? limit : 0, KeptResult.UNSORTED, false)));
        }
        double done = current + (cursor == null ? 0 : cursor.progress());
        return new View(
                id,
                state,
                state == State.SUCCEEDED ? 1 : done / Math.max(1, steps.size()),
                session.currentDatabase(),
                views.reversed());
    }

    private void takeMessages() {
        if (cursor != null) {
            List<String> messages = steps.get(current).messages;
            messages.addAll(cursor.takeMessages());
            messages.subList(0, Math.max(0, messages.size() - MOST_MESSAGES)).clear();
        }
    }

    private static double millisSince(long start) {
        long micros = (System.nanoTime() - start) / 1000;
        return micros / 1000.0;
    }
}
