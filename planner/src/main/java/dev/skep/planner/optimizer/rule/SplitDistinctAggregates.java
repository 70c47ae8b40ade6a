package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Expand;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns `count(DISTINCT x) ... GROUP BY k` into a grouping by `k, x` under a plain count, which all threads share and
/// which can spill.
///
/// Calls without `DISTINCT` are computed in two stages beside it. With several sets of distinct values, each row is
/// first copied for each set.
///
/// @param estimator null to do only what always pays: one set of values, and no other call
/// @param always whether to split wherever that is possible, as a cluster must
public record SplitDistinctAggregates(
        PartialAggregates splitter, @Nullable Estimator estimator, boolean always) implements Rule {
    /// With fewer distinct values, each thread's own sets stay in the processor's cache.
    private static final double LEAST_VALUES = 100_000;

    private static final double LEAST_VALUES_TO_COPY_ROWS = 1_000_000;

    public SplitDistinctAggregates(PartialAggregates splitter, @Nullable Estimator estimator) {
        this(splitter, estimator, false);
    }

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate(Plan input, List<Symbol> keys, List<AggregateCall> calls))) {
            return plan;
        }
        List<AggregateCall> distinct = Lists.filter(calls, AggregateCall::distinct);
        List<AggregateCall> plain = Lists.filter(calls, call -> !call.distinct());
        if (distinct.isEmpty()
                || !Lists.all(distinct, SplitDistinctAggregates::takesValuesInAnyOrder)
                || !Lists.all(plain, PartialAggregates::canSplit)
                || !Lists.all(Plans.expressions(plan), Expressions::isDeterministic)) {
            return plan;
        }
        List<Assignment> computed = new ArrayList<>();
        Map<List<Expression>, List<Symbol>> sets = new LinkedHashMap<>();
        for (AggregateCall call : distinct) {
            sets.computeIfAbsent(
                    call.arguments(), arguments -> Lists.map(arguments, value -> symbolFor(value, computed)));
        }
        Plan rows = Plans.extend(input, computed);
        if (!always && (sets.size() > 1 || !plain.isEmpty()) && !hasManyValues(rows, keys, sets.values())) {
            return plan;
        }
        if (sets.size() > 1) {
            rows = copiedForEachSet(rows, sets);
        }
        Set<Symbol> finerKeys = new LinkedHashSet<>(keys);
        sets.values().forEach(finerKeys::addAll);
        List<AggregateCall> partials = splitter.partials(sets.size() == 1 ? plain : onFirstCopy(plain, rows));
        Plan finer = new Aggregate(rows, List.copyOf(finerKeys), partials);
        Iterator<AggregateCall> merges = PartialAggregates.merge(
                        finer, new Aggregate(input, keys, plain), Lists.map(partials, AggregateCall::output), false)
                .calls()
                .iterator();
        return new Aggregate(
                finer,
                keys,
                Lists.map(
                        calls,
                        call -> call.distinct()
                                ? new AggregateCall(
                                        call.output(),
                                        call.function(),
                                        List.copyOf(Objects.requireNonNull(sets.get(call.arguments()))),
                                        false,
                                        Literal.TRUE)
                                : merges.next()));
    }

    /// These also pass over NULLs. Other aggregates, such as `collect_list`, see the order of their rows.
    private static boolean takesValuesInAnyOrder(AggregateCall call) {
        return List.of("count", "sum", "avg").contains(call.function().name()) && Simplifier.is(call.filter(), true);
    }

    private Symbol symbolFor(Expression value, List<Assignment> computed) {
        if (value instanceof Symbol symbol) {
            return symbol;
        }
        computed.add(new Assignment(splitter.symbols().create("value", value.type()), value));
        return computed.getLast().symbol();
    }

    private boolean hasManyValues(Plan rows, List<Symbol> keys, Collection<List<Symbol>> sets) {
        double values = 0;
        for (List<Symbol> set : estimator == null ? List.<List<Symbol>>of() : sets) {
            List<Symbol> finerKeys = List.copyOf(new LinkedHashSet<>(Lists.concat(keys, set)));
            values += Objects.requireNonNull(estimator).rows(new Aggregate(rows, finerKeys, List.of()));
        }
        return values >= (sets.size() == 1 ? LEAST_VALUES : LEAST_VALUES_TO_COPY_ROWS);
    }

    /// Gives each set new symbols, which are NULL in the other sets' copies. The last column is true in the first copy.
    private Plan copiedForEachSet(Plan rows, Map<List<Expression>, List<Symbol>> sets) {
        List<List<Symbol>> originals = List.copyOf(sets.values());
        sets.replaceAll((_, set) -> Lists.map(set, splitter.symbols()::copy));
        List<Symbol> outputs = new ArrayList<>(rows.outputs());
        sets.values().forEach(outputs::addAll);
        outputs.add(splitter.symbols().create("first", PrimitiveType.BOOLEAN));
        List<List<Expression>> copies = new ArrayList<>();
        for (int copy = 0; copy < originals.size(); copy++) {
            List<Expression> values = new ArrayList<>(rows.outputs());
            for (int set = 0; set < originals.size(); set++) {
                for (Symbol value : originals.get(set)) {
                    values.add(set == copy ? value : new Literal(value.type(), null));
                }
            }
            values.add(new Literal(PrimitiveType.BOOLEAN, copy == 0));
            copies.add(values);
        }
        return new Expand(rows, outputs, copies);
    }

    private static List<AggregateCall> onFirstCopy(List<AggregateCall> calls, Plan copied) {
        return Lists.map(
                calls,
                call -> new AggregateCall(
                        call.output(),
                        call.function(),
                        call.arguments(),
                        false,
                        Expressions.and(Lists.concat(
                                List.of(copied.outputs().getLast()), Expressions.conjuncts(call.filter())))));
    }
}
