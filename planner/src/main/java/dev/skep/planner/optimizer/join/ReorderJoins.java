package dev.skep.planner.optimizer.join;

import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.Facts;
import java.util.HashMap;
import java.util.Map;

/// Puts each block of joins in its cheapest order, and chooses the side of each join that is held in memory.
public final class ReorderJoins {
    private final Estimator estimator;
    private final Map<Integer, Plan> sharedInputs = new HashMap<>();

    private ReorderJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    public static Plan apply(Plan plan, Estimator estimator) {
        return new ReorderJoins(estimator).reorder(plan);
    }

    private Plan reorder(Plan plan) {
        if (plan instanceof Shared shared) {
            return Plans.mapShared(shared, sharedInputs, this::reorder);
        }
        if (!(plan instanceof Project) && JoinGraph.isBlock(plan)) {
            JoinGraph graph = new JoinGraph(plan, this::reorder);
            return graph.finish(
                    JoinEnumerator.cheapest(graph, graph.allLeaves(), estimator).toPlan(graph), plan.outputs());
        }
        Plan rewritten = Plans.mapInputs(plan, this::reorder);
        if (rewritten instanceof Join join
                && join.kind() == JoinKind.FULL
                && !Facts.isOrdered(join)
                && estimator.rows(join.right()) > estimator.rows(join.left())) {
            return Plans.select(new Join(JoinKind.FULL, join.right(), join.left(), join.condition()), join.outputs());
        }
        return rewritten;
    }
}
