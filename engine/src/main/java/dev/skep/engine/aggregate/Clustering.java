package dev.skep.engine.aggregate;

import dev.skep.core.vector.LongRange;
import dev.skep.engine.pipeline.Source;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// For each morsel, the values of one grouping key that no other morsel has. Groups with such a value are complete when
/// their morsel ends. Data that was written in the order of an id or a time is like this almost throughout.
///
/// @param key the key's place among the grouping keys
record Clustering(int key, LongRange[] own) {
    /// With fewer values than this, the groups stay in the processor's cache anyway.
    private static final double LEAST_SPAN = 1 << 17;

    private static final double LEAST_OWN_SHARE = 0.8;
    /// Following a key to its scan takes time for each column, and a `DISTINCT` may have thousands.
    private static final int MOST_KEYS_TRIED = 64;

    /// Null unless the aggregate's whole input comes from `source`, and is clustered by one of its keys.
    static @Nullable Clustering of(Plan.Aggregate aggregate, Source source) {
        for (int key = 0; key < Math.min(aggregate.keys().size(), MOST_KEYS_TRIED); key++) {
            Symbol column = scanned(aggregate.keys().get(key), aggregate.input());
            LongRange[] ranges = column == null ? null : source.ranges(column);
            if (ranges != null) {
                LongRange[] own = ownRanges(ranges);
                if (totalSpan(own) >= Math.max(LEAST_SPAN, LEAST_OWN_SHARE * totalSpan(ranges))) {
                    return new Clustering(key, own);
                }
            }
        }
        return null;
    }

    /// The source's column that `symbol` is, if `plan` is that source's pipeline and no other.
    private static @Nullable Symbol scanned(Symbol symbol, Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scan.outputs().contains(symbol) ? symbol : null;
            case Plan.Shared use -> use.outputs().contains(symbol) ? symbol : null;
            case Plan.Filter filter -> scanned(symbol, filter.input());
            case Plan.Project project -> {
                int place = project.outputs().indexOf(symbol);
                yield place >= 0 && project.assignments().get(place).value() instanceof Symbol from
                        ? scanned(from, project.input())
                        : null;
            }
            case Plan.Join join
            when join.kind().returnsLeftColumns() && !join.kind().keepsUnmatchedRight() -> scanned(symbol, join.left());
            default -> null;
        };
    }

    /// Each range without what the ranges that start earlier reach, and up to where the next one starts.
    private static LongRange[] ownRanges(LongRange[] ranges) {
        LongRange[] own = new LongRange[ranges.length];
        Arrays.fill(own, LongRange.EMPTY);
        List<Integer> order = new ArrayList<>();
        for (int morsel = 0; morsel < ranges.length; morsel++) {
            if (!ranges[morsel].isEmpty()) {
                order.add(morsel);
            }
        }
        order.sort(Comparator.comparingLong(morsel -> ranges[morsel].min()));
        long reached = Long.MIN_VALUE;
        for (int i = 0; i < order.size(); i++) {
            LongRange range = ranges[order.get(i)];
            long nextStart = i + 1 < order.size() ? ranges[order.get(i + 1)].min() : Long.MAX_VALUE;
            if (reached < nextStart) {
                own[order.get(i)] = range.intersect(new LongRange(reached + 1, nextStart - 1));
            }
            reached = Math.max(reached, range.max());
        }
        return own;
    }

    private static double totalSpan(LongRange[] ranges) {
        double total = 0;
        for (LongRange range : ranges) {
            total += (double) range.span();
        }
        return total;
    }
}
