package dev.skep.session.dml;

import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.metastore.Table;
import dev.skep.plan.Plan;
import dev.skep.plan.WriteTarget;
import dev.skep.planner.analyzer.Analyzer;
import dev.skep.planner.analyzer.InsertRows;
import dev.skep.planner.analyzer.RowChanges;
import dev.skep.planner.explain.PlanPrinter;
import dev.skep.planner.optimizer.Optimizer;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.show.CreateText;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.ViewStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// `EXPLAIN [ANALYZE]`. `ANALYZE` runs the statement's queries, but never writes their rows.
public final class Explain {
    /// They ask for more or other detail of a query's plan, of which Skep has one form.
    private static final Set<String> PLAN_OPTIONS = Set.of(
            "EXTENDED",
            "CBO",
            "COST",
            "JOINCOST",
            "LOGICAL",
            "VECTORIZATION",
            "ONLY",
            "SUMMARY",
            "OPERATOR",
            "EXPRESSION",
            "DETAIL");

    /// Each changes what is printed.
    private static final Set<String> OTHER_FORMS =
            Set.of("FORMATTED", "DEPENDENCY", "DDL", "AST", "AUTHORIZATION", "LOCKS", "REOPTIMIZATION");

    /// @param plan null if the statement runs no query
    private record Planned(@Nullable Plan plan, List<Table> tablesRead) {}

    private final Execution execution;

    public Explain(Execution execution) {
        this.execution = execution;
    }

    public void run(Statement.Explain explain) {
        for (String option : explain.options()) {
            if (!PLAN_OPTIONS.contains(option) && !OTHER_FORMS.contains(option)) {
                throw Refusals.notSupported("EXPLAIN " + option, "EXPLAIN and EXPLAIN ANALYZE print the plan.");
            }
        }
        Planned planned = execution.consistently(() -> {
            Analyzer analyzer = execution.analyzer();
            Plan plan = plan(analyzer, explain.statement());
            execution.rights().requireNothingHidden("EXPLAIN");
            return new Planned(plan == null ? null : execution.optimize(plan), analyzer.tablesRead());
        });
        execution.results().list("Explain", lines(explain, planned));
    }

    private List<String> lines(Statement.Explain explain, Planned planned) {
        if (explain.options().contains("DEPENDENCY")) {
            return List.of(ExplainJson.dependencies(planned.tablesRead, planned.plan));
        }
        boolean json = explain.options().contains("FORMATTED");
        ExplainTargets targets = new ExplainTargets(execution, explain.statement());
        if (explain.options().contains("AUTHORIZATION")) {
            Map<String, Object> sections = targets.authorization(planned.tablesRead, planned.plan);
            return json ? List.of(ExplainJson.of(sections)) : ExplainTargets.lines(sections);
        }
        List<String> lines = explain.options().contains("AST")
                ? ExplainTree.of(explain.statement())
                : explain.options().contains("LOCKS") ? targets.locks() : planLines(explain, planned);
        return json ? List.of(ExplainJson.plan(lines)) : lines;
    }

    private List<String> planLines(Statement.Explain explain, Planned planned) {
        StringBuilder text = new StringBuilder();
        if (explain.options().contains("DDL")) {
            planned.tablesRead
                    .reversed()
                    .forEach(table ->
                            text.append(CreateText.of(table, true).strip()).append(";\n"));
        }
        text.append(
                planned.plan == null
                        ? "The statement runs no query, so it has no plan."
                        : print(
                                planned.plan,
                                explain.analyze() || explain.options().contains("REOPTIMIZATION")));
        return text.toString().lines().toList();
    }

    private String print(Plan plan, boolean analyze) {
        Profile profile = analyze ? execution.execute(plan, _ -> {}) : null;
        StringBuilder text = new StringBuilder(PlanPrinter.print(
                plan,
                profile != null ? profile::describe : Optimizer.estimates(execution.warehouse(), execution.context())));
        for (StageWork stage : profile != null ? profile.stages() : execution.foresee(plan)) {
            text.append("\n\n").append(stage.describe());
            stage.plans()
                    .forEach(part -> text.append('\n')
                            .append(PlanPrinter.print(part, _ -> "").indent(2).stripTrailing()));
        }
        return text.toString();
    }

    private static @Nullable Plan plan(Analyzer analyzer, Statement statement) {
        return switch (statement) {
            case Statement.Select select -> analyzer.query(select.query()).plan();
            case DataStatement.Insert insert -> branches(analyzer, insert);
            case DataStatement.RowChange change -> changes(analyzer.change(change));
            case TableStatement.CreateTable create
            when create.source() instanceof TableStatement.AsQuery(Query query) ->
                write(analyzer.query(query).plan(), "new table " + create.name());
            case ViewStatement.CreateMaterializedView create ->
                write(analyzer.query(create.query()).plan(), "new materialized view " + create.name());
            default -> null;
        };
    }

    private static Plan branches(Analyzer analyzer, DataStatement.Insert insert) {
        List<Plan> writes = new ArrayList<>();
        for (InsertRows rows : analyzer.insert(insert)) {
            String target = switch (insert.branches().get(writes.size()).destination()) {
                case Destination.IntoTable into -> (into.overwrite() ? "over table " : "into table ") + into.table();
                case Destination.IntoDirectory into -> "over directory " + into.path();
            };
            writes.add(write(rows.rows().plan(), target));
        }
        return writes.size() == 1 ? writes.getFirst() : new Plan.Union(writes, List.of());
    }

    private static Plan changes(RowChanges changes) {
        String table = changes.table().qualifiedName();
        List<Plan> writes = new ArrayList<>();
        if (changes.matched() != null) {
            writes.add(write(changes.matched(), "deletes from table " + table));
        }
        if (changes.inserted() != null) {
            writes.add(write(changes.inserted(), "into table " + table));
        }
        if (changes.updated() != null) {
            writes.add(write(changes.updated(), "updated rows into table " + table));
        }
        return writes.size() == 1 ? writes.getFirst() : new Plan.Union(writes, List.of());
    }

    private static Plan write(Plan rows, String target) {
        return new Plan.Write(rows, new WriteTarget.Nowhere(target), List.of());
    }
}
