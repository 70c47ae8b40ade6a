package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.Costs;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/// Tests first the conjuncts that drop the most rows for their cost.
public record OrderConjuncts(Estimator estimator) implements Rule {
    /// On a smaller table the order saves less than trying the conjuncts on its sample costs.
    private static final long FEWEST_BYTES = 1 << 20;
    private static final int MOST_CONJUNCTS = 32;

    @Override
    public Plan apply(Plan plan) {
        if (plan instanceof Filter(Scan scan, And(List<Expression> conjuncts))
                && conjuncts.size() <= MOST_CONJUNCTS
                && scan.source() instanceof FileSet files
                && files.bytes() >= FEWEST_BYTES) {
            List<Expression> ordered = ordered(scan, conjuncts);
            return ordered.equals(conjuncts) ? plan : Plans.filter(scan, ordered);
        }
        return plan;
    }

    /// Bounds on one column stay together, because they are tested as one range.
    private List<Expression> ordered(Scan scan, List<Expression> conjuncts) {
        List<Expression> fixed = Lists.filter(conjuncts, conjunct -> !Safety.isMovable(conjunct));
        List<List<Expression>> tests = Lineage.groupByColumns(Lists.filter(conjuncts, Safety::isMovable));
        if (tests.size() > 1) {
            IdentityHashMap<List<Expression>, Double> ranks = new IdentityHashMap<>();
            for (List<Expression> test : tests) {
                Expression all = Expressions.and(test);
                ranks.put(test, cost(scan, all) / Math.max(1e-6, 1 - estimator.selectivity(scan, all)));
            }
            tests.sort(Comparator.comparingDouble(test -> ranks.getOrDefault(test, 0.0)));
        }
        List<Expression> ordered = new ArrayList<>();
        tests.forEach(ordered::addAll);
        ordered.addAll(fixed);
        return ordered;
    }

    private double cost(Scan scan, Expression test) {
        double cost = 0;
        for (Symbol column : Expressions.symbols(test)) {
            cost += Costs.isLongText(scan, column, estimator) ? 10 : 1;
        }
        return Expressions.contains(test, part -> part instanceof Call) ? 2 * cost : cost;
    }
}
