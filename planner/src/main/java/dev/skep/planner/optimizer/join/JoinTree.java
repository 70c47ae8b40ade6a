package dev.skep.planner.optimizer.join;

import dev.skep.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One way to join a set of leaves.
///
/// @param step null for a single leaf
/// @param cost in nanoseconds, if no join above sends a filter down
record JoinTree(Subset subset, @Nullable Step step, double cost) {
    /// What all ways to join the same leaves have in common.
    ///
    /// @param sample one of those ways, from which the estimates are taken
    /// @param keys a bit for each key of the [CostModel] that these leaves have
    record Subset(long leaves, Plan sample, double rows, int width, long keys) {}

    /// The last join of a tree.
    ///
    /// @param matches the pairs of rows that have equal keys
    /// @param keySpan the number of possible keys, or infinity if they must be hashed
    /// @param filters what the keys of `build` leave of the rows of `probe`
    record Step(JoinTree probe, JoinTree build, double matches, double keySpan, List<KeyFilter> filters) {}

    /// @param passed the share of the probe side's values that the build side has
    /// @param rowsPerValue how many build rows have each value, on average
    record KeyFilter(int key, double passed, double rowsPerValue) {}

    long leaves() {
        return subset.leaves();
    }

    Plan toPlan(JoinGraph graph) {
        if (step == null) {
            return subset.sample();
        }
        boolean buildFirst = graph.attachment(step.probe().leaves()) != null;
        JoinTree first = buildFirst ? step.build() : step.probe();
        JoinTree second = buildFirst ? step.probe() : step.build();
        return graph.join(first.leaves(), first.toPlan(graph), second.leaves(), second.toPlan(graph), buildFirst);
    }
}
