package dev.skep.planner.optimizer.rule;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Values;
import dev.skep.plan.Plan.Write;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.EmptyGroup;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Removes what cannot return a row, and what only such an input made necessary.
public record PruneEmptyInputs(Environment environment) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return switch (plan) {
            case Filter filter when Simplifier.isNeverTrue(filter.condition()) -> empty(plan);
            case Limit limit when limit.count() == 0 -> empty(plan);
            case Join join -> join(join);
            case Union union
            when Lists.any(union.branches(), Facts::isEmpty) -> {
                List<Plan> branches = Lists.filter(union.branches(), branch -> !Facts.isEmpty(branch));
                yield branches.isEmpty() ? empty(plan) : new Union(branches, union.outputs());
            }
            case MarkJoin join
            when Facts.isEmpty(join.right()) ->
                Plans.extend(join.left(), List.of(new Assignment(join.mark(), Literal.FALSE)));
            case Aggregate aggregate
            when aggregate.keys().isEmpty() && Facts.isEmpty(aggregate.input()) ->
                new Values(
                        plan.outputs(),
                        List.of(Lists.map(aggregate.calls(), call -> EmptyGroup.result(call, environment))));
            // An overwrite with no rows still empties its target.
            case Scan _, Values _, Write _ -> plan;
            default -> Facts.isEmpty(plan.inputs().getFirst()) ? empty(plan) : plan;
        };
    }

    private static Plan join(Join join) {
        boolean noLeft = Facts.isEmpty(join.left());
        boolean noRight = Facts.isEmpty(join.right());
        if (!noLeft && !noRight && !Simplifier.isNeverTrue(join.condition())) {
            return join;
        }
        boolean leftStays = join.kind().keepsUnmatchedLeft() && !noLeft;
        boolean rightStays = join.kind().keepsUnmatchedRight() && !noRight;
        if (leftStays == rightStays) {
            return leftStays ? join : empty(join);
        }
        Plan kept = leftStays ? join.left() : join.right();
        Set<Symbol> present = new HashSet<>(kept.outputs());
        List<Symbol> outputs = join.outputs();
        return Plans.project(
                kept,
                outputs,
                Lists.map(outputs, column -> present.contains(column) ? column : Nulls.of(column.type())));
    }

    private static Plan empty(Plan plan) {
        return new Values(plan.outputs(), List.of());
    }
}
