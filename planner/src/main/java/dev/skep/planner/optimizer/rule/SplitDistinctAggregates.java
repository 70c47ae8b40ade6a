package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/// Turns `count(DISTINCT x) ... GROUP BY k` into a grouping by `k, x` under a plain count, which all threads share.
public record SplitDistinctAggregates(SymbolAllocator symbols) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate(Plan input, List<Symbol> keys, List<AggregateCall> calls)) || calls.isEmpty()) {
            return plan;
        }
        List<Expression> arguments = calls.getFirst().arguments();
        boolean oneSetOfValues = Lists.all(
                calls,
                call -> call.distinct() && call.arguments().equals(arguments) && Simplifier.is(call.filter(), true));
        // Other aggregates, such as collect_list, see the order of their rows.
        boolean ignoresOrder = Lists.all(
                calls,
                call -> List.of("count", "sum", "avg").contains(call.function().name()));
        if (!oneSetOfValues || !ignoresOrder || !Lists.all(arguments, Expressions::isDeterministic)) {
            return plan;
        }
        List<Assignment> computed = new ArrayList<>();
        List<Symbol> values = Lists.map(arguments, argument -> {
            if (argument instanceof Symbol symbol) {
                return symbol;
            }
            computed.add(new Assignment(symbols.create("value", argument.type()), argument));
            return computed.getLast().symbol();
        });
        Plan distinct = new Aggregate(
                Plans.extend(input, computed), List.copyOf(new LinkedHashSet<>(Lists.concat(keys, values))), List.of());
        return new Aggregate(
                distinct,
                keys,
                Lists.map(
                        calls,
                        call -> new AggregateCall(
                                call.output(), call.function(), List.copyOf(values), false, Literal.TRUE)));
    }
}
