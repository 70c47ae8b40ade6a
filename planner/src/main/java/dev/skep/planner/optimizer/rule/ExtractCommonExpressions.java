package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.ExpressionSizes;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Computes an expression that a projection or an aggregate uses more than once in a projection below it.
public record ExtractCommonExpressions(SymbolAllocator symbols) implements Rule {
    /// Comparing two expressions walks them, so comparing every level of a deep one would take quadratic time.
    private static final int MAX_COMPARED_SIZE = 100;

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Project || plan instanceof Aggregate)) {
            return plan;
        }
        Uses uses = new Uses();
        if (plan instanceof Aggregate aggregate) {
            for (AggregateCall call : aggregate.calls()) {
                uses.add(call.filter(), true);
                call.arguments().forEach(argument -> uses.add(argument, Simplifier.is(call.filter(), true)));
            }
        } else {
            Plans.expressions(plan).forEach(value -> uses.add(value, true));
        }
        if (!Lists.any(uses.alwaysComputed, uses::isCommon)) {
            return plan;
        }
        Map<Expression, Symbol> extracted = new LinkedHashMap<>();
        Plan upper = Plans.mapExpressions(plan, value -> replace(value, uses, extracted));
        List<Assignment> assignments =
                Lists.map(extracted.entrySet(), entry -> new Assignment(entry.getValue(), entry.getKey()));
        return Plans.mapInputs(upper, input -> apply(Plans.extend(input, assignments)));
    }

    private Expression replace(Expression expression, Uses uses, Map<Expression, Symbol> extracted) {
        return uses.isCommon(expression)
                ? extracted.computeIfAbsent(expression, _ -> symbols.create("common", expression.type()))
                : Expressions.mapChildren(expression, child -> replace(child, uses, extracted));
    }

    /// How often each part of some expressions occurs.
    private static final class Uses {
        private final Map<Expression, Integer> counts = new HashMap<>();
        /// Those that every row needs, so that computing them early does no new work and raises no new error.
        private final Set<Expression> alwaysComputed = new HashSet<>();
        private final ExpressionSizes sizes = new ExpressionSizes();

        void add(Expression expression, boolean always) {
            if (isCompared(expression)) {
                boolean isNew = counts.merge(expression, 1, Integer::sum) == 1;
                if (!(always && alwaysComputed.add(expression)) && !isNew) {
                    // Its parts are computed once, with it.
                    return;
                }
            }
            boolean skipsOperands = expression instanceof Case
                    || expression instanceof Coalesce
                    || expression instanceof And
                    || expression instanceof Or
                    || expression instanceof In;
            List<Expression> children = Expressions.children(expression);
            for (int i = 0; i < children.size(); i++) {
                add(children.get(i), always && (i == 0 || !skipsOperands));
            }
        }

        boolean isCommon(Expression expression) {
            return isCompared(expression)
                    && counts.getOrDefault(expression, 0) > 1
                    && alwaysComputed.contains(expression)
                    && Expressions.isDeterministic(expression);
        }

        private boolean isCompared(Expression expression) {
            return !Expressions.isTrivial(expression) && sizes.of(expression) <= MAX_COMPARED_SIZE;
        }
    }
}
