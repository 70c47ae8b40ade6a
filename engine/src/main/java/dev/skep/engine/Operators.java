package dev.skep.engine;

import dev.skep.core.Lists;
import dev.skep.engine.aggregate.AggregateOperator;
import dev.skep.engine.join.JoinOperator;
import dev.skep.engine.join.MarkJoinOperator;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.scan.SharedResult;
import dev.skep.engine.scan.ValuesOperator;
import dev.skep.engine.script.TransformOperator;
import dev.skep.engine.sort.SortOperator;
import dev.skep.engine.sort.TopOperator;
import dev.skep.engine.stream.ExpandOperator;
import dev.skep.engine.stream.FilterOperator;
import dev.skep.engine.stream.GenerateOperator;
import dev.skep.engine.stream.LimitOperator;
import dev.skep.engine.stream.ProjectOperator;
import dev.skep.engine.stream.UnionOperator;
import dev.skep.engine.stream.WriteOperator;
import dev.skep.engine.window.WindowOperator;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.tables.TableAccess;
import java.util.HashMap;
import java.util.Map;

/// Chooses the operator for each node of a plan.
final class Operators {
    private final TableAccess tables;
    private final Scans scans;
    private final Execution execution;
    private final Profile profile;
    private final Map<Integer, SharedResult> shared = new HashMap<>();

    Operators(TableAccess tables, Scans scans, Execution execution, Profile profile) {
        this.tables = tables;
        this.scans = scans;
        this.execution = execution;
        this.profile = profile;
    }

    Operator of(Plan plan) {
        return execution.metered(choose(plan), profile.meter(plan));
    }

    private Operator choose(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scans.of(scan, Expression.Literal.TRUE, execution);
            case Plan.Filter(Plan.Scan scan, Expression condition) -> scans.of(scan, condition, execution);
            case Plan.Filter filter -> new FilterOperator(filter, of(filter.input()), execution);
            case Plan.Values values -> new ValuesOperator(values, execution);
            case Plan.Project project -> new ProjectOperator(project, of(project.input()), execution);
            case Plan.Join join -> new JoinOperator(join, of(join.left()), of(join.right()), execution);
            case Plan.MarkJoin join -> new MarkJoinOperator(join, of(join.left()), of(join.right()), execution);
            case Plan.Aggregate aggregate -> new AggregateOperator(aggregate, of(aggregate.input()), execution);
            case Plan.Expand expand -> new ExpandOperator(expand, of(expand.input()), execution);
            case Plan.Window window -> new WindowOperator(window, of(window.input()), execution);
            case Plan.Generate generate -> new GenerateOperator(generate, of(generate.input()), execution);
            case Plan.Sort sort -> new SortOperator(sort, of(sort.input()), execution);
            case Plan.Barrier barrier -> of(barrier.input());
            case Plan.Limit limit -> new LimitOperator(limit, inputOf(limit), execution);
            case Plan.Union union -> new UnionOperator(union, Lists.map(union.branches(), this::of));
            case Plan.Shared use -> resultOf(use).readAs(use.outputs());
            case Plan.Transform transform -> new TransformOperator(transform, of(transform.input()), execution);
            case Plan.Write write -> new WriteOperator(write, of(write.input()), tables, execution);
        };
    }

    private Operator inputOf(Plan.Limit limit) {
        if (limit.input() instanceof Plan.Sort sort
                && limit.count() > 0
                && limit.count() <= TopOperator.MOST_ROWS - limit.offset()) {
            Operator top = new TopOperator(sort, (int) (limit.offset() + limit.count()), of(sort.input()), execution);
            return execution.metered(top, profile.meter(sort));
        }
        return of(limit.input());
    }

    private SharedResult resultOf(Plan.Shared use) {
        SharedResult result = shared.get(use.id());
        if (result == null) {
            result = new SharedResult(of(use.input()), execution);
            shared.put(use.id(), result);
        }
        return result;
    }
}
