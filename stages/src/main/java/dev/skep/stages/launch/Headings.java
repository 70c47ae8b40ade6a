package dev.skep.stages.launch;

import dev.skep.core.Lists;
import dev.skep.engine.StageWork;
import dev.skep.plan.Expression;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.stages.cut.Fragment;
import dev.skep.stages.cut.Output;
import dev.skep.stages.cut.Piece;
import dev.skep.stages.exchange.Partitioning;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Describes stages for `EXPLAIN`.
final class Headings {
    private Headings() {}

    /// @param partitioning null for the stage whose rows are the result
    static StageWork of(
            int stage,
            Fragment fragment,
            @Nullable Partitioning partitioning,
            boolean onDriver,
            StageWork.@Nullable Figures figures) {
        Set<Integer> filters = new TreeSet<>(Lists.map(fragment.keySources(), Output::stage));
        String place = onDriver ? "on the driver" : fragment.lanes() + (fragment.lanes() == 1 ? " task" : " tasks");
        String filtered = filters.isEmpty()
                ? ""
                : ", filtered by the keys of stage " + String.join(" and ", Lists.map(filters, String::valueOf));
        return new StageWork(
                "Stage " + stage + ": " + place + filtered + destination(partitioning),
                Lists.map(fragment.pieces(), Piece::plan),
                figures);
    }

    private static String destination(@Nullable Partitioning partitioning) {
        return switch (partitioning) {
            case null -> ", to the result";
            case Partitioning.InOrder inOrder -> inOrder.sampled().isEmpty() ? "" : ", sampled";
            case Partitioning.ByHash hash -> into(hash) + "the hash of " + names(hash.keys());
            case Partitioning.ByRange range ->
                into(range) + "ranges of " + names(Lists.map(range.keys(), SortKey::symbol));
            case Partitioning.ByBucket bucket ->
                into(bucket) + "the files of " + bucket.target().describe();
        };
    }

    private static String into(Partitioning partitioning) {
        return ", into " + partitioning.count() + " partitions by ";
    }

    private static String names(List<? extends Expression> keys) {
        return String.join(
                ", ", Lists.map(keys, key -> key instanceof Symbol column ? column.name() : "an expression"));
    }
}
