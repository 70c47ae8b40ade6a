package dev.skep.planner.optimizer.join;

import dev.skep.core.Lists;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.Costs;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.EmptyGroup;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.planner.optimizer.rule.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Groups the rows before the joins that only add columns to them, where that is cheaper (Yan and Larson, "Eager
/// Aggregation and Lazy Aggregation", 1995). A second aggregate above the joins combines the partial results.
public record PushAggregatesBelowJoins(PartialAggregates splitter, Estimator estimator, Facts facts) implements Rule {
    /// The new plan must be this much cheaper, to allow for errors in the estimates.
    private static final double MOST_COST_SHARE = 0.85;
    private static final double COST_OF_JOIN = 4;
    /// A decimal total with this many digits to spare is taken not to overflow.
    private static final int SPARE_DIGITS = 6;

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || !PartialAggregates.canSplit(aggregate)
                || !JoinGraph.isBlock(aggregate.input())
                || !Lists.all(Plans.expressions(aggregate), value -> facts.isMovable(aggregate.input(), value))) {
            return plan;
        }
        JoinGraph graph = new JoinGraph(aggregate.input(), leaf -> leaf);
        if (graph.hasLastConditions()) {
            return plan;
        }
        Aggregate resolved = (Aggregate) Plans.mapExpressions(aggregate, graph::resolve);
        long measured = 0;
        for (Expression expression : Plans.expressions(resolved)) {
            measured |= graph.leavesOf(expression);
        }
        Cut cut = graph.attachment(measured) != null
                ? cutAtAttachment(graph, measured, resolved)
                : cutAtDimensions(graph, measured);
        Plan split = cut == null ? null : split(resolved, graph, cut);
        return split == null ? plan : split;
    }

    /// @param grouped the leaves to aggregate early, which `rows` joins
    /// @param rejoin joins the other leaves to a plan for the grouped ones
    private record Cut(long grouped, Plan rows, UnaryOperator<Plan> rejoin) {}

    /// The right side of a left join can be grouped if its missing rows would add nothing.
    private @Nullable Cut cutAtAttachment(JoinGraph graph, long attached, Aggregate aggregate) {
        long host = graph.allLeaves() & ~attached;
        boolean ignoresMissingRows = Lists.all(
                aggregate.calls(),
                call -> Lists.any(
                        call.arguments(),
                        argument -> !Nulls.propagatedBy(argument).isEmpty()));
        if (!ignoresMissingRows || !graph.isSelfContained(host)) {
            return null;
        }
        Plan hostRows = JoinEnumerator.anyOrder(graph, host, estimator);
        return new Cut(
                attached,
                graph.leaf(Long.numberOfTrailingZeros(attached)),
                rows -> graph.join(host, hostRows, attached, rows, false));
    }

    /// Sets aside, from the edge of the graph inwards, the unfiltered tables that no aggregate reads.
    private @Nullable Cut cutAtDimensions(JoinGraph graph, long measured) {
        long needed = measured != 0 ? measured : largestLeaf(graph);
        long grouped = graph.allLeaves();
        Deque<Integer> aside = new ArrayDeque<>();
        for (int leaf = 0; leaf < graph.size(); leaf++) {
            long rest = grouped & ~(1L << leaf);
            if (rest != grouped
                    && (needed & ~rest) == 0
                    && onlyAddsColumns(graph, leaf)
                    && graph.isSelfContained(rest)) {
                aside.push(leaf);
                grouped = rest;
                leaf = -1;
            }
        }
        long core = grouped;
        return aside.isEmpty()
                ? null
                : new Cut(core, JoinEnumerator.anyOrder(graph, core, estimator), rows -> {
                    long joined = core;
                    Plan plan = rows;
                    for (int leaf : aside) {
                        plan = graph.join(joined, plan, 1L << leaf, graph.leaf(leaf), false);
                        joined |= 1L << leaf;
                    }
                    return plan;
                });
    }

    private long largestLeaf(JoinGraph graph) {
        int largest = 0;
        for (int leaf = 1; leaf < graph.size(); leaf++) {
            boolean isLarger = estimator.rows(graph.leaf(leaf)) > estimator.rows(graph.leaf(largest));
            largest = isLarger && graph.attachment(1L << leaf) == null ? leaf : largest;
        }
        return 1L << largest;
    }

    private static boolean onlyAddsColumns(JoinGraph graph, int leaf) {
        JoinGraph.Attachment attachment = graph.attachment(1L << leaf);
        Plan plan = graph.leaf(leaf);
        while (plan instanceof Project project) {
            plan = project.input();
        }
        return attachment == null ? plan instanceof Scan : attachment.kind() == JoinKind.LEFT;
    }

    /// Null if it would not pay.
    private @Nullable Plan split(Aggregate aggregate, JoinGraph graph, Cut cut) {
        boolean nullExtended = graph.attachment(cut.grouped()) != null;
        Plan ungrouped = cut.rejoin().apply(cut.rows());
        Set<Symbol> used = new LinkedHashSet<>();
        for (Plan node = ungrouped;
                node != cut.rows();
                node = nullExtended ? node.inputs().getLast() : node.inputs().getFirst()) {
            Plans.expressions(node).forEach(condition -> Expressions.collectSymbols(condition, used));
        }
        List<Assignment> earlyKeys = new ArrayList<>();
        List<Assignment> lateKeys = new ArrayList<>();
        for (Symbol key : aggregate.keys()) {
            Expression value = graph.resolve(key);
            if (!nullExtended && !Expressions.isTrivial(value) && (graph.leavesOf(value) & ~cut.grouped()) == 0) {
                earlyKeys.add(new Assignment(splitter.symbols().copy(key), value));
                value = earlyKeys.getLast().symbol();
            }
            lateKeys.add(new Assignment(key, value));
            Expressions.collectSymbols(value, used);
        }
        Plan rows = Plans.extend(cut.rows(), earlyKeys);
        Aggregate whole = new Aggregate(rows, Lists.filter(rows.outputs(), used::contains), aggregate.calls());
        Plan joined = rejoin(cut, whole, lateKeys);
        boolean isFinal = Lists.all(aggregate.calls(), PushAggregatesBelowJoins::cannotOverflow)
                && facts.isUnique(joined, new HashSet<>(aggregate.keys()));
        if (whole.keys().isEmpty()
                || !pays(whole, joined, aggregate.keys(), isFinal, Long.bitCount(graph.allLeaves() & ~cut.grouped()))) {
            return null;
        }
        if (isFinal) {
            return finalResults(aggregate, whole, cut, lateKeys, nullExtended);
        }
        Aggregate partial = new Aggregate(rows, whole.keys(), splitter.partials(aggregate.calls()));
        return PartialAggregates.merge(
                rejoin(cut, partial, lateKeys),
                aggregate,
                Lists.map(partial.calls(), AggregateCall::output),
                nullExtended);
    }

    private static Plan rejoin(Cut cut, Aggregate early, List<Assignment> keys) {
        return new Project(
                cut.rejoin().apply(early),
                Lists.concat(keys, Lists.map(early.calls(), call -> Assignment.identity(call.output()))));
    }

    /// Each group of `early` is one of `original`, so nothing is left to merge.
    private Plan finalResults(
            Aggregate original, Aggregate early, Cut cut, List<Assignment> keys, boolean nullExtended) {
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> results = new ArrayList<>(keys);
        for (AggregateCall call : original.calls()) {
            Symbol value = splitter.symbols().copy(call.output());
            calls.add(new AggregateCall(value, call.function(), call.arguments(), false, call.filter()));
            results.add(new Assignment(
                    call.output(),
                    nullExtended
                            ? new Coalesce(List.of(value, EmptyGroup.result(call, splitter.environment())))
                            : value));
        }
        return new Project(cut.rejoin().apply(new Aggregate(early.input(), early.keys(), calls)), results);
    }

    /// The joins may drop a group, so its result must not be an error. A state never is.
    private static boolean cannotOverflow(AggregateCall call) {
        if (!call.function().name().endsWith("sum") && !call.function().name().endsWith("avg")) {
            return true;
        }
        Type type = call.arguments().getFirst().type();
        return type instanceof DecimalType decimal
                ? decimal.precision() + SPARE_DIGITS <= DecimalType.MAX_PRECISION
                : type != PrimitiveType.BIGINT && Types.isNumeric(type);
    }

    private boolean pays(Aggregate early, Plan joined, List<Symbol> keys, boolean isFinal, int joins) {
        double rows = estimator.rows(early.input());
        double lateGrouping = Costs.grouping(joined, keys, estimator);
        double before = rows * (joins * COST_OF_JOIN + lateGrouping);
        double after = rows * Costs.grouping(early.input(), early.keys(), estimator)
                + estimator.rows(early) * (Costs.NEW_GROUP + joins * COST_OF_JOIN + (isFinal ? 0 : lateGrouping));
        return after < MOST_COST_SHARE * before;
    }
}
