package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Where every use of a shared subplan filters it, drops the rows that none of them wants before they are shared. That
/// lets a multi-insert read only the partitions that one of its branches asks for.
public final class FilterSharedPlans {
    private FilterSharedPlans() {}

    public static Plan apply(Plan plan) {
        Map<Integer, Integer> uses = new HashMap<>();
        Map<Integer, List<Expression>> conditions = new HashMap<>();
        Plans.nodes(plan).forEach(node -> {
            if (node instanceof Shared shared) {
                uses.merge(shared.id(), 1, Integer::sum);
            } else if (node instanceof Filter(Shared shared, Expression condition)) {
                List<Expression> movable = Lists.filter(Expressions.conjuncts(condition), Safety::isMovable);
                if (!movable.isEmpty()) {
                    conditions
                            .computeIfAbsent(shared.id(), _ -> new ArrayList<>())
                            .add(inside(shared, Expressions.and(movable)));
                }
            }
        });
        conditions.entrySet().removeIf(entry -> !Objects.equals(entry.getValue().size(), uses.get(entry.getKey())));
        Map<Integer, Plan> filtered = new HashMap<>();
        return conditions.isEmpty()
                ? plan
                : Plans.rewrite(
                        plan,
                        node -> node instanceof Shared shared
                                        && conditions.get(shared.id()) instanceof List<Expression> wanted
                                ? Plans.mapShared(
                                        shared, filtered, input -> new Filter(input, new Expression.Or(wanted)))
                                : node);
    }

    /// `condition` in terms of the shared input's own columns.
    private static Expression inside(Shared use, Expression condition) {
        return Expressions.substitute(
                condition, Lineage.byPosition(use.outputs(), use.input().outputs()));
    }
}
