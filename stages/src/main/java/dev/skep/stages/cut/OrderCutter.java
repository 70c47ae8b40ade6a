package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.stages.exchange.KeySample;
import dev.skep.stages.exchange.Partitioning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        List<Expression> keys =
                Lists.map(transform.script().distributedBy(), transform.input().outputs()::get);
        Fragment input = keys.isEmpty()
                ? cutter.cut(transform.input(), Demand.ALL_IN_ORDER)
                : sortedWithin(transform.input(), keys, (rows, own, _) -> cutting.shuffle(rows, own));
        boolean inPlace = transform.script().parallel() || !keys.isEmpty();
        return cutting.above(inPlace ? input : cutting.gather(input), transform).unhashed();
    }

    /// Brings rows together by `keys`, which are computed from them.
    interface Division {
        /// @param sortedLater whether a sort follows in each task
        Fragment apply(Fragment rows, List<Expression> keys, boolean sortedLater);
    }

    /// The rows of `plan`, divided among tasks, for a node that needs their order only within each. A sort at the
    /// end of `plan` then runs after the division, and needs no ranges.
    Fragment sortedWithin(Plan plan, List<Expression> keys, Division division) {
        if (plan instanceof Plan.Project project && endsInSort(project)) {
            Map<Symbol, Expression> values = new HashMap<>();
            project.assignments().forEach(column -> values.put(column.symbol(), column.value()));
            List<Expression> below = Lists.map(keys, key -> Expressions.substitute(key, values));
            return cutting.above(sortedWithin(project.input(), below, division), project)
                    .unhashed();
        }
        boolean sorted = plan instanceof Plan.Sort;
        Fragment rows = cutter.cut(sorted ? plan.inputs().getFirst() : plan, Demand.ALL_IN_ORDER);
        Fragment divided = rows.isSingle() ? rows : division.apply(rows, keys, sorted);
        return sorted ? cutting.above(divided, plan) : divided;
    }

    private static boolean endsInSort(Plan plan) {
        return plan instanceof Plan.Project project
                ? Lists.all(Plans.expressions(project), Expressions::isDeterministic) && endsInSort(project.input())
                : plan instanceof Plan.Sort;
    }
}
