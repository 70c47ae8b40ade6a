package dev.skep.planner.optimizer.rule;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.FunctionCatalog;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Removes the group keys that other keys determine, repeated calls, and grouping of rows that are unique already.
public record SimplifyAggregates(Facts facts, Environment environment) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate)) {
            return plan;
        }
        Plan ungrouped = aggregate.keys().isEmpty() ? null : withoutGrouping(aggregate);
        if (ungrouped != null) {
            return ungrouped;
        }
        Map<Symbol, Expression> derived = derivedKeys(aggregate);
        List<Symbol> keys = Lists.filter(aggregate.keys(), key -> !derived.containsKey(key));
        Map<List<Object>, AggregateCall> calls = new LinkedHashMap<>();
        boolean changed = !derived.isEmpty();
        for (AggregateCall original : aggregate.calls()) {
            AggregateCall call = simplify(original, aggregate.input());
            boolean repeatable = Lists.all(call.arguments(), Expressions::isDeterministic)
                    && Expressions.isDeterministic(call.filter());
            AggregateCall same = calls.putIfAbsent(
                    repeatable
                            ? List.of(call.function(), call.arguments(), call.distinct(), call.filter())
                            : List.of(call.output()),
                    call);
            if (same != null) {
                derived.put(call.output(), same.output());
            }
            changed |= same != null || call != original;
        }
        if (!changed) {
            return plan;
        }
        List<Symbol> outputs = aggregate.outputs();
        Plan simpler = new Aggregate(aggregate.input(), keys, List.copyOf(calls.values()));
        return Plans.project(simpler, outputs, Lists.map(outputs, output -> derived.getOrDefault(output, output)));
    }

    private AggregateCall simplify(AggregateCall call, Plan input) {
        String name = call.function().name();
        if (call.distinct() && (name.equals("min") || name.equals("max"))) {
            return new AggregateCall(call.output(), call.function(), call.arguments(), false, call.filter());
        }
        if (name.equals("count")
                && !call.distinct()
                && call.arguments().size() == 1
                && Expressions.isTrivial(call.arguments().getFirst())
                && facts.isNeverNull(input, call.arguments().getFirst())) {
            BoundFunction countRows = FunctionCatalog.builtins().bind("count", List.of(), environment);
            return new AggregateCall(call.output(), countRows, List.of(), false, call.filter());
        }
        return call;
    }

    /// The keys that can be computed from the others after grouping. One key always stays.
    private static Map<Symbol, Expression> derivedKeys(Aggregate aggregate) {
        Map<Symbol, Expression> derived = new HashMap<>();
        if (aggregate.keys().size() < 2 || !(aggregate.input() instanceof Project project)) {
            return derived;
        }
        Map<Symbol, Expression> definitions = Lineage.definitions(project);
        Map<Symbol, Symbol> keyOfSource = new HashMap<>();
        for (Symbol key : aggregate.keys()) {
            // 0.0 and -0.0 are one group, but a function can tell them apart.
            if (definitions.get(key) instanceof Symbol source
                    && !Types.isFloatingPoint(key.type())
                    && !Types.isNested(key.type())) {
                keyOfSource.putIfAbsent(source, key);
            }
        }
        for (Symbol key : aggregate.keys()) {
            Expression definition = definitions.getOrDefault(key, key);
            if (derived.size() < aggregate.keys().size() - 1
                    && keyOfSource.keySet().containsAll(Expressions.symbols(definition))
                    && Expressions.isDeterministic(definition)) {
                Expression value = Expressions.substitute(definition, keyOfSource);
                if (!value.equals(key)) {
                    derived.put(key, value);
                }
            }
        }
        return derived;
    }

    private @Nullable Plan withoutGrouping(Aggregate aggregate) {
        List<Expression> values = new ArrayList<>(aggregate.keys());
        for (AggregateCall call : aggregate.calls()) {
            Expression value = ofOneRow(call);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return facts.isUnique(aggregate.input(), new HashSet<>(aggregate.keys()))
                ? Plans.project(aggregate.input(), aggregate.outputs(), values)
                : null;
    }

    private static @Nullable Expression ofOneRow(AggregateCall call) {
        if (!Simplifier.is(call.filter(), true) || call.arguments().size() > 1) {
            return null;
        }
        Type type = call.output().type();
        Literal one = new Literal(type, 1L);
        return switch (call.function().name()) {
            case "min", "max", "sum" -> new Cast(call.arguments().getFirst(), type);
            case "count" ->
                call.arguments().isEmpty()
                        ? one
                        : new Case(
                                List.of(new IsNull(call.arguments().getFirst())), List.of(new Literal(type, 0L)), one);
            default -> null;
        };
    }
}
