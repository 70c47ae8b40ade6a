package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.Facts;
import java.util.List;

/// Drops `x IS NOT NULL` from a filter where `x` cannot be NULL.
public record RemoveNullTests(Facts facts) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Filter(Plan input, Expression condition))) {
            return plan;
        }
        List<Expression> conjuncts = Expressions.conjuncts(condition);
        List<Expression> needed = Lists.filter(
                conjuncts,
                conjunct -> !(conjunct instanceof Not(IsNull test) && facts.isNeverNull(input, test.operand())));
        return needed.size() == conjuncts.size() ? plan : Plans.filter(input, needed);
    }
}
