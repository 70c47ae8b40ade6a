package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Plan;
import dev.skep.stages.task.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A plan that has not run yet, and the tasks that would run it.
///
/// @param whole by the id of a leaf's `Input`, the outputs that every lane reads in full
/// @param filters by the same ids
public record Piece(
        Plan plan,
        List<Lane> lanes,
        Map<Integer, Output> whole,
        Map<Integer, List<KeyDemand>> filters,
        @Nullable Hashed hashed) {
    static Piece of(Plan plan, List<Lane> lanes) {
        return new Piece(plan, lanes, Map.of(), Map.of(), null);
    }

    Piece withPlan(Plan changed) {
        return new Piece(changed, lanes, whole, filters, hashed);
    }

    Piece withLanes(List<Lane> changed) {
        return new Piece(plan, changed, whole, filters, hashed);
    }

    Piece withHashed(@Nullable Hashed changed) {
        return new Piece(plan, lanes, whole, filters, changed);
    }

    Piece withWhole(Plan.Scan leaf, Output output) {
        return new Piece(plan, lanes, merged(whole, Map.of(Input.idOf(leaf), output)), filters, hashed);
    }

    Piece withFilters(Map<Integer, List<KeyDemand>> changed) {
        return new Piece(plan, lanes, whole, changed, hashed);
    }

    Piece withoutFilters(Predicate<KeyDemand> unwanted) {
        Map<Integer, List<KeyDemand>> kept = new HashMap<>(filters);
        kept.replaceAll((_, demands) -> Lists.filter(demands, unwanted.negate()));
        return withFilters(kept);
    }

    /// Whether it is one task, of whose input the driver has or may read every part.
    public boolean suitsDriver() {
        return lanes.size() == 1
                && Lists.all(whole.values(), Output::isAtHand)
                && Lists.all(lanes.getFirst().feeds().values(), feed -> switch (feed) {
                    case Feed.Files files -> files.forDriver();
                    case Feed.Rows rows -> rows.output().isAtHand();
                });
    }

    static <V> Map<Integer, V> merged(Map<Integer, V> first, Map<Integer, V> second) {
        Map<Integer, V> both = new HashMap<>(first);
        both.putAll(second);
        return both;
    }
}
