package dev.skep.session.dml;

import dev.skep.core.Lists;
import dev.skep.plan.Plan;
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
import java.util.Set;
import java.util.function.Function;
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

    /// @param title what becomes of the rows; null if they go to the client
    private record Part(@Nullable String title, Plan plan) {}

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
        List<Part> parts = execution.consistently(() ->
                Lists.map(parts(explain.statement()), part -> new Part(part.title, execution.optimize(part.plan))));
        List<String> lines = new ArrayList<>();
        for (Part part : parts) {
            Function<Plan, String> notes = explain.analyze()
                    ? execution.execute(part.plan, _ -> {})::describe
                    : Optimizer.estimates(execution.warehouse(), execution.context());
            String text = PlanPrinter.print(part.plan, notes);
            lines.addAll((part.title == null ? text : part.title + "\n" + text.indent(2))
                    .lines()
                    .toList());
        }
        execution
                .results()
                .list("Explain", parts.isEmpty() ? List.of("The statement runs no query, so it has no plan.") : lines);
    }

    private List<Part> parts(Statement statement) {
        return switch (statement) {
            case Statement.Select select -> part(null, select.query());
            case DataStatement.Insert insert -> branches(insert);
            case TableStatement.CreateTable create
            when create.source() instanceof TableStatement.AsQuery(Query query) ->
                part("Create table " + create.name(), query);
            case ViewStatement.CreateMaterializedView create ->
                part("Create materialized view " + create.name(), create.query());
            default -> List.of();
        };
    }

    private List<Part> part(@Nullable String title, Query query) {
        return List.of(new Part(title, execution.analyzer().query(query).plan()));
    }

    private List<Part> branches(DataStatement.Insert insert) {
        List<Part> parts = new ArrayList<>();
        for (InsertRows rows : execution.analyzer().insert(insert)) {
            String title = switch (insert.branches().get(parts.size()).destination()) {
                case Destination.IntoTable into -> (into.overwrite() ? "Overwrite " : "Insert into ") + into.table();
                case Destination.IntoDirectory into -> "Overwrite directory " + into.path();
            };
            parts.add(new Part(title, rows.rows().plan()));
        }
        return parts;
    }
}
