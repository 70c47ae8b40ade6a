package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Makes one projection of two, and lets an aggregate compute its own arguments, unless that would repeat work.
public final class MergeProjections implements Rule {
    /// Keeps a long chain of projections from becoming one very deep expression.
    private static final int MAX_INLINED_SIZE = 100;

    @Override
    public Plan apply(Plan plan) {
        if (plan instanceof Project(Project inner, List<Assignment> assignments)
                && canInline(inner, Lists.map(assignments, Assignment::value))) {
            Map<Symbol, Expression> definitions = Lineage.definitions(inner);
            return Plans.mapExpressions(
                    new Project(inner.input(), assignments), value -> Expressions.substitute(value, definitions));
        }
        if (plan instanceof Aggregate(Project inner, List<Symbol> keys, List<AggregateCall> calls)) {
            return intoAggregate(plan, inner, keys, calls);
        }
        return plan;
    }

    private static Plan intoAggregate(Plan aggregate, Project inner, List<Symbol> keys, List<AggregateCall> calls) {
        Map<Symbol, Expression> definitions = Lineage.definitions(inner);
        boolean keysAreColumns = Lists.all(keys, key -> key.equals(definitions.get(key)));
        return keysAreColumns && canInline(inner, Plans.expressions(aggregate))
                ? Plans.mapExpressions(
                        new Aggregate(inner.input(), keys, calls), value -> Expressions.substitute(value, definitions))
                : aggregate;
    }

    private static boolean canInline(Project inner, List<Expression> users) {
        Map<Symbol, Integer> uses = new HashMap<>();
        for (Expression user : users) {
            countUses(user, uses);
        }
        for (Assignment assignment : inner.assignments()) {
            Expression value = assignment.value();
            int count = uses.getOrDefault(assignment.symbol(), 0);
            if (count > 0
                    && !Expressions.isTrivial(value)
                    && (count > 1 || !Expressions.isDeterministic(value) || Safety.size(value) > MAX_INLINED_SIZE)) {
                return false;
            }
        }
        return true;
    }

    private static void countUses(Expression expression, Map<Symbol, Integer> uses) {
        if (expression instanceof Symbol symbol) {
            uses.merge(symbol, 1, Integer::sum);
        }
        for (Expression child : Expressions.children(expression)) {
            countUses(child, uses);
        }
    }
}
