package dev.skep.session;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.settings.SkepSettings;
import dev.skep.engine.Executor;
import dev.skep.metastore.TableColumn;
import dev.skep.session.access.Permissions;
import dev.skep.session.access.QueryRights;
import dev.skep.session.ddl.Drops;
import dev.skep.session.history.History;
import dev.skep.session.history.Recording;
import dev.skep.session.metadata.Metadata;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SessionState;
import dev.skep.session.run.SqlQuoting;
import dev.skep.session.show.FunctionHelp;
import dev.skep.sql.ScriptText;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.BoundValue;
import dev.skep.sql.tree.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// One user's run of statements, with its settings, current database and temporary tables.
///
/// Statements run one at a time. The other methods may be called from any thread, also while one runs.
public final class Session implements AutoCloseable {

    private final SessionState state;
    private final MemoryBudget memory;
    private final Executor executor;
    private final FailureLog failures;
    private final History history;

    private final Turns turns;
    private final Templates templates = new Templates();
    private volatile @Nullable StatementContext running;
    private volatile String lastStatement = "";

    Session(
            SessionState state,
            Turns turns,
            MemoryBudget memory,
            Executor executor,
            FailureLog failures,
            History history) {
        this.history = history;
        this.state = state;
        this.turns = turns;
        this.memory = memory;
        this.executor = executor;
        this.failures = failures;
    }

    /// Substitutes variables in one statement and runs it to its end. Interrupting the caller cancels it.
    ///
    /// @throws SkepException however it fails; positions refer to [#lastStatement]
    public Outcome execute(String text, ResultListener listener) {
        return execute(newStatementId(), text, listener);
    }

    /// As [#execute(String, ResultListener)], for a caller that must know the id before the statement starts.
    ///
    /// @param id from [#newStatementId], and used once
    public Outcome execute(String id, String text, ResultListener listener) {
        return turns.now(() -> executeInTurn(id, text, parser(List.of()), listener));
    }

    /// Runs a script of [#execute] calls, and returns its exit code. Each call then stays on the script's thread:
    /// handing it to another takes half as long as a small query.
    public int drive(IntSupplier script) {
        return turns.drive(script);
    }

    /// Runs a query, whose rows are read as it produces them.
    ///
    /// @param parameters a value for each `?`
    public Rows query(String text, @Nullable Object... parameters) {
        return new Rows(start(text, parameters), zone());
    }

    /// Runs a statement to its end, and returns the number of rows that it wrote.
    public long update(String text, @Nullable Object... parameters) {
        Outcome outcome = start(text, parameters).finish();
        return outcome.hasResult() ? 0 : outcome.rows();
    }

    /// Runs a statement once for each list of parameters, and returns the number of rows written in all.
    /// `INSERT INTO ... VALUES` is one atomic write. Other statements run one by one, up to the first that fails.
    public long updateAll(String text, List<? extends List<?>> parameterLists) {
        List<BoundSql> statements = Lists.map(parameterLists, parameters -> BoundSql.of(text, parameters.toArray()));
        return InsertBatch.of(this, statements)
                .map(batch -> start(batch).finish().rows())
                .orElseGet(() -> statements.stream()
                        .mapToLong(sql -> update(text, sql.arguments().toArray()))
                        .sum());
    }

    /// Starts a statement in the background, after those started before it. The caller closes the cursor.
    public Cursor start(String text, @Nullable Object... parameters) {
        return startParsed(text, parser(BoundSql.of(text, parameters).arguments()));
    }

    /// As [#start(String, Object...)], with settings and variables that hold for this statement alone.
    public Cursor startWith(Map<String, String> overlay, String text) {
        String id = newStatementId();
        return turns.later(
                id,
                listener -> state.configuration()
                        .overlaid(overlay, () -> executeInTurn(id, text, parser(List.of()), listener)));
    }

    public Cursor start(InsertBatch batch) {
        return startParsed(batch.text(), _ -> batch.statement());
    }

    private Cursor startParsed(String text, Function<String, Statement> parser) {
        String id = newStatementId();
        return turns.later(id, listener -> executeInTurn(id, text, parser, listener));
    }

    private Function<String, Statement> parser(List<BoundValue> arguments) {
        return arguments.isEmpty()
                ? text -> SqlParser.statement(text, settings())
                : text -> templates.bind(text, settings(), arguments);
    }

    /// From now on `DESCRIBE` and `SHOW` answer as HiveServer2 does: without padding, and with NULL for no value.
    public void describeForPrograms() {
        state.describeForPrograms();
    }

    /// Does work that comes as a call to the metastore port, and checks permissions itself. The session is then of no
    /// use for statements.
    public synchronized <T> T call(Function<Execution, T> work) {
        state.catalog().showStoredForms();
        return compute(execution -> {
            execution.ignoreClientLocks();
            return work.apply(execution);
        });
    }

    /// Does work that no statement's text describes, and that checks permissions itself.
    public <T> T compute(Function<Execution, T> work) {
        List<T> result = new ArrayList<>();
        runUnrecorded(execution -> result.add(work.apply(execution)));
        return result.getFirst();
    }

    /// Runs a `SHOW` statement that a program has composed, and keeps it out of the history: a page that is refreshed
    /// every second would bury the users' own statements.
    public synchronized Cursor show(String text) {
        if (!ScriptText.wordAt(text, 0).equals("show")) {
            throw new IllegalArgumentException("Only SHOW may go unrecorded");
        }
        Cursor cursor = new Cursor("", new Backlog(null));
        cursor.produce(
                listener -> {
                    Execution execution = newExecution(listener);
                    return run(
                            execution,
                            listener,
                            () -> Dispatcher.run(
                                    execution, history, parser(List.of()).apply(text)));
                },
                () -> true);
        return cursor;
    }

    public Metadata metadata() {
        return new Metadata(state);
    }

    private synchronized Outcome executeInTurn(
            String id, String text, Function<String, Statement> parser, ResultListener listener) {

        lastStatement = text;
        Execution execution = newExecution(listener);
        try {
            lastStatement = substitute(text);
        } catch (SkepException e) {
            return history.record(new Recording(id, text, execution), () -> {
                throw e;
            });
        }
        Recording recording = new Recording(id, lastStatement, execution);
        return history.record(
                recording,
                () -> run(execution, listener, () -> {
                    try {
                        Dispatcher.run(execution, history, parser.apply(lastStatement));
                    } finally {
                        recording.notePlan();
                    }
                }));
    }

    /// An id that no other statement of this warehouse has. `KILL QUERY` and the history know statements by it.
    public String newStatementId() {
        return history.newId();
    }

    /// The text of the latest statement, with its variables substituted.
    public String lastStatement() {
        return lastStatement;
    }

    /// Makes the running statement, if there is one, fail soon.
    public void cancel() {
        StatementContext context = running;
        if (context != null) {
            context.cancel();
        }
    }

    /// How much of the running statement is done, from 0 to 1.
    public double progress() {
        StatementContext context = running;
        return context == null ? 0 : context.progress();
    }

    public String substitute(String text) {
        return state.configuration().substitute(text);
    }

    /// `text` without the secrets of this session's settings and variables.
    String mask(String text) {
        return state.configuration().mask(text);
    }

    /// As `SET name=value`, so `name` may start with `hivevar:`.
    public void set(String name, String value) {
        state.configuration().set(name, value);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(state.configuration().read(name));
    }

    public Settings settings() {
        return state.configuration().settings();
    }

    /// The time zone in which results are to be shown.
    public ZoneId zone() {
        return settings().get(Environment.TIME_ZONE);
    }

    public String warehouseLocation() {
        return state.warehouseFolder().toString();
    }

    /// What the session's user may do now.
    public Permissions permissions() {
        return state.access().permissions();
    }

    /// As `USE database`.
    public void use(String database) {
        execute("USE " + SqlQuoting.name(database), ResultListener.NONE);
    }

    public String currentDatabase() {
        return state.database();
    }

    public List<String> databaseNames() {
        return state.catalog().databaseNames();
    }

    /// None if there is no such database.
    public List<String> tableNames(String database) {
        return List.copyOf(state.catalog().tables(database).keySet());
    }

    /// None if there is no such table.
    public List<String> columnNames(String database, String table) {
        return state.catalog()
                .table(database, table)
                .filter(permissions()::maySee)
                .map(found -> Lists.map(found.allColumns(), TableColumn::name))
                .orElse(List.of());
    }

    public List<String> functionNames() {
        return FunctionHelp.names(state);
    }

    /// Cancels the running statement, and drops the temporary tables with their files.
    @Override
    public void close() {
        turns.cancelCursors();
        cancel();
        synchronized (this) {
            if (turns.isClosed()) {
                return;
            }
            try {
                state.access().beginClosing();
                if (!state.catalog().temporaryTables().isEmpty()) {
                    runUnrecorded(execution -> new Drops(execution).temporaryTables());
                }
            } finally {
                turns.close();
                state.copies().close();
                state.releaseScratchFolders();
                state.catalog().close();
            }
        }
    }

    /// Runs work of Skep's own, which no statement's text describes.
    synchronized void runUnrecorded(Consumer<Execution> work) {
        Execution execution = newExecution(ResultListener.NONE);
        run(execution, ResultListener.NONE, () -> work.accept(execution));
    }

    private Execution newExecution(ResultListener listener) {
        if (turns.isClosed()) {
            throw new IllegalStateException("The session is closed");
        }
        Environment environment = Environment.of(settings(), state.user(), state.database());
        memory.setLimit(environment.settings().get(SkepSettings.MEMORY_LIMIT));
        QueryRights rights = new QueryRights(state.access());
        StatementContext context = new StatementContext(environment, memory, message -> {
            if (!rights.hidesRows()) {
                listener.message(message);
            }
        });
        return new Execution(state, context, executor, rights, listener);
    }

    private Outcome run(Execution execution, ResultListener listener, Runnable work) {
        StatementContext context = execution.context();
        running = context;
        state.access().forgetStatement();
        try {
            listener.started(context);
            turns.onDeepStack(work, context);
            return execution.results().outcome();
        } catch (ExecutionException e) {
            throw failures.explain(
                    Objects.requireNonNullElse(e.getCause(), e),
                    state.configuration().mask(lastStatement),
                    settings());
        } finally {
            running = null;
            context.end();
            state.catalog().endStatement();
            state.access().forgetStatement();
        }
    }
}
