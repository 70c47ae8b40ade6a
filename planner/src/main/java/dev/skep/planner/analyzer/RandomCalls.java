package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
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
        IdentityHashMap<Expression, Integer> uses = new IdentityHashMap<>();
        Plans.expressions(node).forEach(expression -> count(expression, uses));
        if (!Lists.any(uses.values(), count -> count > 1)) {
            return node;
        }
        if (node instanceof Plan.Values values) {
            return computeOnce(Plans.asProjections(values, symbols), symbols);
        }
        List<Projection> inputs = Lists.map(node.inputs(), input -> new Projection(input, symbols));
        IdentityHashMap<Expression, Symbol> moved = new IdentityHashMap<>();
        Plan changed = Plans.mapExpressions(node, expression -> move(expression, uses, moved, inputs));
        return Plans.select(Plans.withInputs(changed, Lists.map(inputs, Projection::plan)), node.outputs());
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
            List<Projection> inputs) {
        return uses.getOrDefault(expression, 0) > 1
                ? moved.computeIfAbsent(
                        expression, _ -> inputOf(expression, inputs).column("random", expression))
                : Expressions.mapChildren(expression, child -> move(child, uses, moved, inputs));
    }

    /// In a join's condition, the call is computed for each row of the side that it reads, or else of the left.
    private static Projection inputOf(Expression call, List<Projection> inputs) {
        Set<Symbol> arguments = Expressions.symbols(call);
        List<Projection> read = Lists.filter(inputs, input -> Lists.any(arguments, input::inputHas));
        if (read.size() > 1) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "A function that is not deterministic reads both sides of a join, and its result is used more than once",
                    "Compute it as a column of a subquery over the join.");
        }
        return read.isEmpty() ? inputs.getFirst() : read.getFirst();
    }
}
