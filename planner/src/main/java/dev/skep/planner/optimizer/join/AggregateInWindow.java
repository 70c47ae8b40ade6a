package dev.skep.planner.optimizer.join;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.plan.WindowCall;
import dev.skep.planner.optimizer.estimate.Costs;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.Fusion;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import dev.skep.planner.optimizer.rule.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a table once where it is joined to its own aggregate, as in `WHERE x < (SELECT avg(x) FROM t WHERE k = t.k)`,
/// by computing the aggregate over a window (Zuzarte and others, "WinMagic", 2003).
///
/// A window sorts its rows, so this pays only if another join's keys leave few of them.
public record AggregateInWindow(SymbolAllocator symbols, Estimator estimator) implements Rule {
    private static final List<String> WINDOW_AGGREGATES = List.of("count", "sum", "avg", "min", "max");

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Join join)
                || join.kind() != JoinKind.INNER
                || !(belowProjections(join.right()) instanceof Aggregate aggregate)
                || aggregate.keys().isEmpty()
                || !Lists.all(aggregate.calls(), AggregateInWindow::suitsWindow)) {
            return plan;
        }
        JoinGraph graph = new JoinGraph(plan, leaf -> leaf);
        int grouped = graph.size() - 1;
        if (graph.size() < 3
                || graph.leaf(grouped) != join.right()
                || graph.attachedLeaves() != 0
                || graph.keepsOrder()) {
            return plan;
        }
        for (int leaf = 0; leaf < grouped; leaf++) {
            Plan window = window(graph, leaf, grouped, aggregate);
            if (window != null) {
                Plan joined = window;
                for (int other = 0; other < grouped; other++) {
                    joined = other == leaf ? joined : new Join(JoinKind.INNER, joined, graph.leaf(other), Literal.TRUE);
                }
                return graph.finish(Plans.filter(joined, graph.allConditions()), plan.outputs());
            }
        }
        return plan;
    }

    private static boolean suitsWindow(AggregateCall call) {
        return !call.distinct()
                && Simplifier.is(call.filter(), true)
                && WINDOW_AGGREGATES.contains(call.function().name())
                && Lists.all(call.arguments(), Expressions::isDeterministic);
    }

    private static Plan belowProjections(Plan plan) {
        return plan instanceof Project project && Lists.all(Plans.expressions(project), Safety::isMovable)
                ? belowProjections(project.input())
                : plan;
    }

    /// The rows of `leaf`, each beside the columns of its row of `grouped`; null if that is wrong or slower.
    private @Nullable Plan window(JoinGraph graph, int leaf, int grouped, Aggregate aggregate) {
        Plan rows = graph.leaf(leaf);
        Fusion fusion = Fusion.of(rows, aggregate.input(), symbols);
        if (fusion == null || !Safety.isDeterministic(fusion.plan())) {
            return null;
        }
        double share = 1;
        for (Symbol key : aggregate.keys()) {
            Symbol column = fusion.columnOfSecond(key);
            List<JoinGraph.EqualColumns> joined = Lists.filter(
                    graph.equalities(),
                    equal -> equal.columns().contains(column)
                            && Lists.any(
                                    equal.columns(),
                                    other -> graph.leafOf(other) == grouped
                                            && key.equals(source(graph.leaf(grouped), other))));
            if (joined.isEmpty() || graph.leafOf(column) != leaf) {
                return null;
            }
            for (Symbol other : joined.getFirst().columns()) {
                if (graph.leafOf(other) != leaf && graph.leafOf(other) != grouped) {
                    share = Math.min(
                            share,
                            estimator
                                    .value(rows, column)
                                    .matchedShare(estimator.value(graph.leaf(graph.leafOf(other)), other)));
                }
            }
        }
        return share * Costs.SORTING < Costs.KEY_FILTER
                ? withResults(graph.leaf(grouped), fusion, rows.outputs())
                : null;
    }

    private static @Nullable Expression source(Plan plan, Symbol column) {
        return plan instanceof Project project
                ? Lineage.definition(project, column) instanceof Symbol below ? source(project.input(), below) : null
                : column;
    }

    /// `grouped`, which is an aggregate under projections, computed for each row of the fused plan.
    private static Plan withResults(Plan grouped, Fusion fusion, List<Symbol> kept) {
        List<Assignment> passedOn = Lists.map(kept, Assignment::identity);
        if (grouped instanceof Project project) {
            return new Project(
                    withResults(project.input(), fusion, kept), Lists.concat(passedOn, project.assignments()));
        }
        Aggregate aggregate = (Aggregate) grouped;
        List<WindowCall> calls = Lists.map(
                aggregate.calls(),
                call -> new WindowCall(
                        call.output(),
                        call.function(),
                        Lists.map(
                                call.arguments(), argument -> Expressions.substitute(argument, fusion.secondColumns())),
                        false,
                        false,
                        WindowCall.Frame.WHOLE_PARTITION));
        Plan window = new Window(fusion.plan(), Lists.map(aggregate.keys(), fusion::columnOfSecond), List.of(), calls);
        return new Project(
                window,
                Lists.concat(
                        passedOn,
                        Lists.map(
                                aggregate.outputs(), output -> new Assignment(output, fusion.columnOfSecond(output)))));
    }
}
