package dev.skep.planner.optimizer.estimate;

import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.JoinKey;
import dev.skep.planner.optimizer.logic.Lineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Follows the keys that the joins of an ordered plan send down their probe sides, as the engine will.
public final class KeyFilters {
    /// @param passed the share of the values of `column` that the build side has
    private record KeyFilter(Symbol column, double passed) {}

    private final Estimator estimator;
    private final IdentityHashMap<Plan, List<KeyFilter>> arriving = new IdentityHashMap<>();

    public KeyFilters(Plan root, Estimator estimator) {
        this.estimator = estimator;
        visit(root, List.of());
    }

    /// The share of the work of `node` that is left once the keys from above have reached its scans.
    public double passedShare(Plan node) {
        Map<Symbol, Double> tightest = new HashMap<>();
        for (KeyFilter filter : arriving.getOrDefault(node, List.of())) {
            if (Costs.filterReachesScan(node, filter.column())) {
                tightest.merge(filter.column(), filter.passed(), Math::min);
            }
        }
        double share = 1;
        for (double passed : tightest.values()) {
            share *= passed;
        }
        return share;
    }

    private void visit(Plan plan, List<KeyFilter> filters) {
        if (arriving.put(plan, filters) != null) {
            return;
        }
        switch (plan) {
            case Join join -> join(join, filters);
            case Project project ->
                visit(project.input(), renamed(filters, column -> Lineage.definition(project, column)));
            case Union union -> {
                for (Plan branch : union.branches()) {
                    visit(
                            branch,
                            filters.isEmpty()
                                    ? filters
                                    : renamed(filters, Lineage.byPosition(union.outputs(), branch.outputs())::get));
                }
            }
            case Filter _, MarkJoin _, Aggregate _, Window _ -> plan.inputs().forEach(input -> visit(input, filters));
            default -> plan.inputs().forEach(input -> visit(input, List.of()));
        }
    }

    private void join(Join join, List<KeyFilter> filters) {
        List<KeyFilter> toLeft = new ArrayList<>(filters);
        List<KeyFilter> toRight = new ArrayList<>(filters);
        for (JoinKey key : estimator.keys(join)) {
            if (!join.kind().keepsUnmatchedRight()) {
                toRight.addAll(renamed(filters, column -> column.equals(key.left()) ? key.right() : null));
            }
            if (!join.kind().keepsUnmatchedLeft() && key.left() instanceof Symbol column) {
                toLeft.add(new KeyFilter(
                        column,
                        estimator.value(join.left(), column).matchedShare(estimator.value(join.right(), key.right()))));
            }
        }
        visit(join.left(), toLeft);
        visit(join.right(), toRight);
    }

    private static List<KeyFilter> renamed(List<KeyFilter> filters, Function<Symbol, @Nullable Expression> source) {
        List<KeyFilter> moved = new ArrayList<>();
        for (KeyFilter filter : filters) {
            if (source.apply(filter.column()) instanceof Symbol column) {
                moved.add(new KeyFilter(column, filter.passed()));
            }
        }
        return moved;
    }
}
