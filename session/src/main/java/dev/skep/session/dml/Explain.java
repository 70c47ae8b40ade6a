package dev.skep.session.dml;

import dev.skep.plan.Plan;
import dev.skep.plan.WriteTarget;
import dev.skep.planner.analyzer.InsertRows;
import dev.skep.planner.explain.PlanPrinter;
import dev.skep.planner.optimizer.Optimizer;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.ViewStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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

    private final Execution execution;

    public Explain(Execution execution) {
        this.execution = execution;
    }

    public void run(Statement.Explain explain) {
        for (String option : explain.options()) {
            if (!PLAN_OPTIONS.contains(option)) {
                throw Refusals.notSupported("EXPLAIN " + option, "EXPLAIN and EXPLAIN ANALYZE print the plan.");
            }
        }
        Optional<Plan> optimized =
                execution.consistently(() -> plan(explain.statement()).map(execution::optimize));
        String text = optimized
                .map(plan -> print(plan, explain.analyze()))
                .orElse("The statement runs no query, so it has no plan.");
        execution.results().list("Explain", text.lines().toList());
    }

    private String print(Plan plan, boolean analyze) {
        return PlanPrinter.print(
                plan,
                analyze
                        ? execution.execute(plan, _ -> {})::describe
                        : Optimizer.estimates(execution.warehouse(), execution.context()));
    }

    private Optional<Plan> plan(Statement statement) {
        return Optional.ofNullable(
                switch (statement) {
                    case Statement.Select select -> plan(select.query());
                    case DataStatement.Insert insert -> branches(insert);
                    case TableStatement.CreateTable create
                    when create.source() instanceof TableStatement.AsQuery(Query query) ->
                        write(plan(query), "new table " + create.name());
                    case ViewStatement.CreateMaterializedView create ->
                        write(plan(create.query()), "new materialized view " + create.name());
                    default -> null;
                });
    }

    private Plan plan(Query query) {
        return execution.analyzer().query(query).plan();
    }

    private Plan branches(DataStatement.Insert insert) {
        List<Plan> writes = new ArrayList<>();
        for (InsertRows rows : execution.analyzer().insert(insert)) {
            String target = switch (insert.branches().get(writes.size()).destination()) {
                case Destination.IntoTable into -> (into.overwrite() ? "over table " : "into table ") + into.table();
                case Destination.IntoDirectory into -> "over directory " + into.path();
            };
            writes.add(write(rows.rows().plan(), target));
        }
        return writes.size() == 1 ? writes.getFirst() : new Plan.Union(writes, List.of());
    }

    private static Plan write(Plan rows, String target) {
        return new Plan.Write(rows, new WriteTarget.Nowhere(target), List.of());
    }
}
