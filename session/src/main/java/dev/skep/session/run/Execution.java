package dev.skep.session.run;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.engine.Executor;
import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.metastore.Database;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.plan.Plan;
import dev.skep.plan.PlanCodec;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.analyzer.Analyzer;
import dev.skep.planner.analyzer.Rights;
import dev.skep.planner.optimizer.Optimizer;
import dev.skep.session.ResultListener;
import dev.skep.session.access.Permissions;
import dev.skep.session.access.QueryRights;
import dev.skep.session.history.PlanSteps;
import dev.skep.session.settings.ShellSettings;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.Warehouse;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.Rewrites;
import dev.skep.tables.commit.VitalFolders;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableReach;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One running statement: all that its handler works with.
public final class Execution {
    private final SessionState session;
    private final StatementContext context;
    private final Executor executor;
    private final Results results;
    private final QueryRights rights;
    private final PlanSteps plans = new PlanSteps();
    private final SymbolAllocator symbols = new SymbolAllocator();
    private boolean heedsClientLocks = true;

    public Execution(
            SessionState session,
            StatementContext context,
            Executor executor,
            QueryRights rights,
            ResultListener listener) {
        this.session = session;
        this.context = context;
        this.executor = executor;
        this.results = new Results(listener);
        this.rights = rights;
    }

    public SessionState session() {
        return session;
    }

    public Permissions permissions() {
        return session.access().ofStatement();
    }

    public QueryRights rights() {
        return rights;
    }

    public StatementContext context() {
        return context;
    }

    public Results results() {
        return results;
    }

    public PlanSteps plans() {
        return plans;
    }

    public SymbolAllocator symbols() {
        return symbols;
    }

    public SessionCatalog catalog() {
        return session.catalog();
    }

    public Warehouse warehouse() {
        return session.warehouse();
    }

    public FileSystem files() {
        return warehouse().files();
    }

    public Environment environment() {
        return context.environment();
    }

    public <T> T get(Setting<T> setting) {
        return context.settings().get(setting);
    }

    public void tell(String message) {
        context.tell(message);
    }

    /// Tells of something routine, unless the session is silent.
    public void mention(String message) {
        if (!context.environment().settings().get(ShellSettings.SILENT)) {
            tell(message);
        }
    }

    /// The seconds since 1970 at which the statement began.
    public long now() {
        return environment().now().getEpochSecond();
    }

    /// @param name null for the current database
    public Database database(@Nullable Identifier name) {
        try {
            return catalog().requireDatabase(name == null ? session.database() : name.name());
        } catch (SkepException e) {
            throw e.at(name == null ? null : name.position());
        }
    }

    public Optional<Table> findTable(TableName name) {
        return catalog().table(name.databaseOr(session.database()), name.table().name());
    }

    public Table table(TableName name) {
        try {
            return catalog()
                    .requireTable(
                            name.databaseOr(session.database()), name.table().name());
        } catch (SkepException e) {
            throw e.at(name.position());
        }
    }

    /// A table that has files, which `action` needs.
    public Table storedTable(TableName name, String action) {
        Table table = table(name);
        if (table.isView()) {
            throw Refusals.invalid(name.position(), action + " needs a table, and " + name + " is a view");
        }
        TableReach.check(catalog(), files(), table);
        return table;
    }

    /// Refuses a location that `table` must not own, such as the warehouse.
    public void checkMayOwn(Table table, String location) {
        new VitalFolders(files(), catalog(), environment()).checkMayOwn(table, location);
    }

    public Analyzer analyzer() {
        return analyzer(rights.ready());
    }

    public Analyzer analyzer(Rights allowed) {
        return new Analyzer(catalog(), environment(), symbols, session.macros(), session.functions(), allowed);
    }

    public Plan optimize(Plan plan) {
        context.checkCancelled();
        Plan optimized = rights.concealing(plan, () -> Optimizer.optimize(plan, symbols, warehouse(), context));
        return get(SkepSettings.FORCE_SERIALIZE) ? PlanCodec.deserialize(PlanCodec.serialize(optimized)) : optimized;
    }

    /// Runs a plan that has been through [#optimize].
    public Profile execute(Plan optimized, Consumer<Batch> rows) {
        Profile profile = plans.add(optimized);
        return rights.concealing(() -> {
            executor.execute(optimized, context, profile, rows);
            return profile;
        });
    }

    public List<StageWork> foresee(Plan optimized) {
        return executor.foresee(optimized, context);
    }

    /// Plans against one state of all the tables involved, repeating `planning` if a commit comes between.
    public <T> T consistently(Supplier<T> planning) {
        return warehouse().consistently(context, planning);
    }

    /// The files that a scan of a table or partition reads.
    public List<FileStatus> dataFiles(Storage storage) {
        return TableFiles.under(warehouse().tableFiles(), Location.parse(storage.location()));
    }

    /// Optimizes and runs a plan whose result is small.
    public List<List<@Nullable Object>> collect(Plan plan) {
        return rowsOf(consistently(() -> optimize(plan)));
    }

    public List<List<@Nullable Object>> rowsOf(Plan optimized) {
        List<Symbol> outputs = optimized.outputs();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        execute(optimized, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                List<@Nullable Object> values = new ArrayList<>();
                for (int column = 0; column < outputs.size(); column++) {
                    values.add(Values.get(outputs.get(column).type(), batch.column(column), row));
                }
                rows.add(values);
            }
        });
        return rows;
    }

    /// Plans a query that a handler has composed, with [SqlQuoting] for all that came from the user.
    public Plan plan(String query) {
        return analyzer().query(SqlParser.query(query)).plan();
    }

    /// Plans a `SELECT` clause over files that have been listed already.
    public Plan plan(String select, FileSet files) {
        return reading(files, plan(select + " FROM " + SqlQuoting.rowsOf(files.table(), null)));
    }

    /// `plan`, which reads one table, with `files` in place of all that the table has.
    public static Plan reading(FileSet files, Plan plan) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Plan.Scan scan ? new Plan.Scan(files, scan.outputs(), scan.fields()) : node);
    }

    /// Lets commits pass the locks of the metastore port's clients. As in Hive, those do not hold up the port's own
    /// calls, since nothing tells which of them are the holder's.
    public void ignoreClientLocks() {
        heedsClientLocks = false;
    }

    /// Makes the changes to files and catalog that `changes` asks for, all or none.
    ///
    /// @param changes called again if it overwrites a table that it reads, and that was written meanwhile
    public void commit(Consumer<Commit> changes) {
        long counted = results.outcome().rows();
        Rewrites.run(warehouse().ledger(), context, () -> {
            results.countWritten(counted - results.outcome().rows());
            try {
                commitOnce(changes);
            } catch (SkepException e) {
                if (e.code() != ErrorCode.STALE_WRITE_ID) {
                    throw e;
                }
                results.countWritten(counted - results.outcome().rows());
                commitOnce(changes);
            }
        });
    }

    private void commitOnce(Consumer<Commit> changes) {
        try (Commit commit = warehouse().begin(context)) {
            if (!heedsClientLocks) {
                commit.ignoreClientLocks();
            }
            changes.accept(commit);
            commit.finish();
        }
    }
}
