package dev.skep.planner.analyzer;

import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The calls of functions such as `rand()`, whose value differs each time.
///
/// `BETWEEN`, `CASE x WHEN`, `nullif` and macros put one operand in several places. Each place must see the same value,
/// so such a call is moved to a column of its own. Calls are told apart by identity: two that are written are two.
final class RandomCalls {
    private final Set<Expression> calls = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Integer, Plan> sharedPlans = new HashMap<>();

    void add(Expression.Call call) {
        calls.add(call);
    }

    Plan computeOnce(Plan plan, SymbolAllocator symbols) {
        if (calls.isEmpty()) {
            return plan;
        }
        if (plan instanceof Plan.Shared shared) {
            return Plans.mapShared(shared, sharedPlans, input -> computeOnce(input, symbols));
        }
        Plan node = Plans.mapExpressions(
                Plans.mapInputs(plan, input -> computeOnce(input, symbols)),
                expression -> Plans.mapSubqueries(expression, query -> computeOnce(query, symbols)));
        if (node.inputs().size() != 1) {
            return node;
        }
        IdentityHashMap<Expression, Integer> uses = new IdentityHashMap<>();
        Plans.expressions(node).forEach(expression -> count(expression, uses));
        Projection columns = new Projection(node.inputs().getFirst(), symbols);
        IdentityHashMap<Expression, Symbol> moved = new IdentityHashMap<>();
        Plan changed = Plans.mapExpressions(node, expression -> move(expression, uses, moved, columns));
        return moved.isEmpty()
                ? node
                : Plans.select(Plans.withInputs(changed, List.of(columns.plan())), node.outputs());
    }

    private void count(Expression expression, IdentityHashMap<Expression, Integer> uses) {
        if (calls.contains(expression)) {
            uses.merge(expression, 1, Integer::sum);
        }
        Expressions.children(expression).forEach(child -> count(child, uses));
    }

    private static Expression move(
            Expression expression,
            IdentityHashMap<Expression, Integer> uses,
            IdentityHashMap<Expression, Symbol> moved,
            Projection columns) {
        return uses.getOrDefault(expression, 0) > 1
                ? moved.computeIfAbsent(expression, _ -> columns.column("random", expression))
                : Expressions.mapChildren(expression, child -> move(child, uses, moved, columns));
    }
}
