package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Nulls;
import java.util.List;

/// Gives a join the simplest kind that returns the same rows.
public record SimplifyJoins(Facts facts) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return switch (plan) {
            case Join join
            when join.kind() == JoinKind.SINGLE && facts.matchesAtMostOnce(join) ->
                new Join(JoinKind.LEFT, join.left(), join.right(), join.condition());
            case Filter(Join join, Expression condition)
            when join.kind() == JoinKind.LEFT -> unmatchedOnly(plan, join, condition);
            default -> plan;
        };
    }

    /// `a LEFT JOIN b ON a.k = b.k WHERE b.k IS NULL` is an anti join.
    private Plan unmatchedOnly(Plan filter, Join join, Expression condition) {
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (conjunct instanceof IsNull(Symbol column)
                    && join.right().outputs().contains(column)
                    && (Nulls.rejectedBy(join.condition()).contains(column)
                            || facts.isNeverNull(join.right(), column))) {
                Plan anti = new Join(JoinKind.ANTI, join.left(), join.right(), join.condition());
                List<Assignment> nulls =
                        Lists.map(join.right().outputs(), output -> new Assignment(output, Nulls.of(output.type())));
                return new Filter(Plans.extend(anti, nulls), condition);
            }
        }
        return filter;
    }
}
