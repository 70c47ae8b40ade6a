package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.planner.optimizer.rule.SplitDistinctAggregates;
import java.util.List;

/// Aggregates each task's rows first, and shuffles only their states.
record AggregateCutter(Cutter cutter, Cutting cutting, PartialAggregates splitter) {
    /// A first step that leaves a larger share of this many rows costs more than it saves.
    private static final double MOST_USEFUL_SHARE = 0.8;

    private static final double MANY_ROWS = 1e6;

    Fragment cut(Plan.Aggregate aggregate, Demand demand) {
        Plan split = new SplitDistinctAggregates(splitter, null, true).apply(aggregate);
        if (split != aggregate) {
            return cutter.cut(cutting.origins.note(split, aggregate, true), demand);
        }
        List<Symbol> keys = aggregate.keys();
        Fragment input = cutter.cut(
                aggregate.input(), demand.on(keys).ordered(!Lists.all(aggregate.calls(), PartialAggregates::canSplit)));
        if (input.keepsTogether(keys)) {
            return cutting.above(input, aggregate);
        }
        if (Lists.any(aggregate.calls(), AggregateCall::distinct) || !shrinks(aggregate)) {
            return cutting.above(cutting.shuffle(input, keys), aggregate);
        }
        List<AggregateCall> partials = splitter.partials(aggregate.calls());
        Plan first = new Plan.Aggregate(aggregate.input(), keys, partials);
        Plan last = PartialAggregates.merge(first, aggregate, Lists.map(partials, AggregateCall::output), false);
        return cutting.step(cutting.shuffle(cutting.step(input, first, aggregate, false), keys), last, aggregate, true);
    }

    private boolean shrinks(Plan.Aggregate aggregate) {
        if (aggregate.keys().isEmpty()
                || !Lists.all(aggregate.keys(), key -> cutting.estimates.isSampled(aggregate.input(), key))) {
            return true;
        }
        double rows = cutting.estimates.rows(aggregate.input());
        return rows < MANY_ROWS || cutting.estimates.rows(aggregate) < MOST_USEFUL_SHARE * rows;
    }
}
