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
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Computes an expression that a projection or an aggregate uses more than once in a projection below it.
public record ExtractCommonExpressions(SymbolAllocator symbols) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Project || plan instanceof Aggregate)) {
            return plan;
        }
        Map<Expression, Integer> uses = new HashMap<>();
        Set<Expression> alwaysComputed = new HashSet<>();
        if (plan instanceof Aggregate aggregate) {
            for (AggregateCall call : aggregate.calls()) {
                count(call.filter(), true, uses, alwaysComputed);
                call.arguments()
                        .forEach(argument -> count(argument, Simplifier.is(call.filter(), true), uses, alwaysComputed));
            }
        } else {
            Plans.expressions(plan).forEach(value -> count(value, true, uses, alwaysComputed));
        }
        alwaysComputed.removeIf(value -> uses.getOrDefault(value, 0) < 2 || !Expressions.isDeterministic(value));
        if (alwaysComputed.isEmpty()) {
            return plan;
        }
        Map<Expression, Symbol> extracted = new LinkedHashMap<>();
        Plan upper = Plans.mapExpressions(plan, value -> replace(value, alwaysComputed, extracted));
        List<Assignment> assignments =
                Lists.map(extracted.entrySet(), entry -> new Assignment(entry.getValue(), entry.getKey()));
        return Plans.mapInputs(upper, input -> apply(Plans.extend(input, assignments)));
    }

    private static void count(
            Expression expression, boolean always, Map<Expression, Integer> uses, Set<Expression> alwaysComputed) {
        if (Safety.isTrivial(expression)) {
            return;
        }
        boolean isNew = uses.merge(expression, 1, Integer::sum) == 1;
        // The parts of a repeated expression are computed once, with it.
        if (always && alwaysComputed.add(expression) || isNew) {
            boolean skipsOperands = expression instanceof Case
                    || expression instanceof Coalesce
                    || expression instanceof And
                    || expression instanceof Or
                    || expression instanceof In;
            List<Expression> children = Expressions.children(expression);
            for (int i = 0; i < children.size(); i++) {
                count(children.get(i), always && (i == 0 || !skipsOperands), uses, alwaysComputed);
            }
        }
    }

    private Expression replace(Expression expression, Set<Expression> common, Map<Expression, Symbol> extracted) {
        if (Safety.isTrivial(expression)) {
            return expression;
        }
        return common.contains(expression)
                ? extracted.computeIfAbsent(expression, _ -> symbols.create("common", expression.type()))
                : Expressions.mapChildren(expression, child -> replace(child, common, extracted));
    }
}
