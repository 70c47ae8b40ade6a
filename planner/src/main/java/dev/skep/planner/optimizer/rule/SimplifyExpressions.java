package dev.skep.planner.optimizer.rule;

import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.Simplifier;

/// Folds constants and normalizes every expression.
public record SimplifyExpressions(Simplifier simplifier) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        boolean onlyTruthMatters = plan instanceof Filter || plan instanceof Join;
        Plan simple =
                Plans.mapExpressions(plan, onlyTruthMatters ? simplifier::simplifyCondition : simplifier::simplify);
        return simple instanceof Filter filter && Simplifier.is(filter.condition(), true) ? filter.input() : simple;
    }
}
