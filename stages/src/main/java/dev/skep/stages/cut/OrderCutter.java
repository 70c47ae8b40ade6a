package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.stages.exchange.KeySample;
import dev.skep.stages.exchange.Partitioning;
import java.util.List;

/// Cuts the nodes that make or need an order. Sorted rows stay in several tasks, each with a range of the keys.
record OrderCutter(Cutter cutter, Cutting cutting) {
    /// More first rows than this from every task would swamp the one that merges them.
    private static final long MOST_TOP_ROWS = 1 << 20;

    private static final int RANGES_PER_TASK = 2;

    Fragment sort(Plan.Sort sort, Demand demand) {
        Fragment input = cutter.cut(sort.input(), demand.ordered(true));
        return cutting.above(input.isSingle() ? input : byRanges(input, sort.keys()), sort);
    }

    private Fragment byRanges(Fragment input, List<SortKey> keys) {
        Sizing sizing = cutting.sizing;
        Output rows = cutting.run(input, new Partitioning.InOrder(Lists.map(keys, SortKey::symbol)));
        // Ranges take one more stage, which a few rows are not worth.
        int tasks = sizing.tasks((double) rows.size(), sizing.driverBytes());
        if (tasks == 1 || keys.isEmpty()) {
            return cutting.whole(rows, input.like());
        }
        Output ranged = cutting.run(
                cutting.spread(rows, rows.layout(), input.like(), sizing.leastTask()),
                KeySample.ranges(keys, rows.tasks(), Math.min(Sizing.MOST_PARTITIONS, RANGES_PER_TASK * tasks)));
        return cutting.byPartitions(ranged, input.like(), sizing.leastTask(), false);
    }

    Fragment limit(Plan.Limit limit) {
        if (limit.count() == 0) {
            return cutting.empty(limit);
        }
        long wanted = limit.count() + Math.min(limit.offset(), Long.MAX_VALUE - limit.count());
        Plan first = new Plan.Limit(limit.input(), 0, wanted);
        if (limit.input() instanceof Plan.Sort sort && wanted <= MOST_TOP_ROWS) {
            Fragment input = cutter.cut(sort.input(), Demand.ALL_IN_ORDER);
            if (!input.isSingle()) {
                input = cutting.gather(cutting.step(cutting.step(input, sort, sort, false), first, limit, false));
            }
            return cutting.above(cutting.above(input, sort), limit);
        }
        Fragment input = cutter.cut(limit.input(), Demand.ALL_IN_ORDER);
        return cutting.above(
                input.isSingle() ? input : firstRows(cutting.step(input, first, limit, false), wanted), limit);
    }

    /// A glance at a huge table runs only one wave of its tasks.
    private Fragment firstRows(Fragment limited, long wanted) {
        if (limited.lanes() > 2 * cutting.sizing.slots()) {
            Output first = cutting.run(limited.firstLanes(cutting.sizing.slots()), Partitioning.InOrder.UNSAMPLED);
            if (first.rows() >= wanted) {
                return cutting.whole(first, limited.like());
            }
        }
        return cutting.gather(limited);
    }

    Fragment transform(Plan.Transform transform) {
        Fragment input = cutter.cut(transform.input(), Demand.ALL_IN_ORDER);
        return cutting.above(transform.script().parallel() ? input : cutting.gather(input), transform)
                .unhashed();
    }
}
