package dev.skep.engine.window;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.aggregate.DistinctAccumulator;
import dev.skep.engine.pipeline.Batches;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.plan.WindowCall;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/// An aggregate over each row's frame.
///
/// Frames that start together cost one step for each row. So do wide sliding ones, where the order of the rows cannot
/// show in the result: each is cut at a pivot that many share, and is the merge of a state grown backwards from there
/// with one grown forwards. Any other frame costs its width.
final class FrameAggregate {
    /// Merging two states costs about as much as adding this many rows.
    private static final long LEAST_WIDTH_TO_CUT = 24;

    private static final Set<String> INDIFFERENT_TO_ORDER = Set.of(
            "count",
            "sum",
            "avg",
            "min",
            "max",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp",
            "covar_pop",
            "covar_samp",
            "corr");

    private final WindowCall call;
    private final StatementContext context;
    private final Scratch scratch;
    private final OrderedPart.Runs frames;
    private final FlatVector[] arguments;

    FrameAggregate(WindowCall call, OrderedPart part, StatementContext context, Scratch scratch) {
        this.call = call;
        this.context = context;
        this.scratch = scratch;
        frames = Frames.of(call.frame(), part, scratch);
        arguments = Lists.map(call.arguments(), argument -> part.evaluate(argument, scratch))
                .toArray(new FlatVector[0]);
    }

    FlatVector compute() {
        boolean anyOrder = INDIFFERENT_TO_ORDER.contains(call.function().name());
        boolean backwards = anyOrder
                && call.frame().start().offset() != null
                && call.frame().end().offset() == null;
        return anyOrder && !backwards && !call.distinct() && isWideAndSliding()
                ? cutAtPivots()
                : lanes(frames, backwards)
                        .compute(call.output().type(), (states, count) -> states.results(0, count, scratch));
    }

    private boolean isWideAndSliding() {
        int[] starts = frames.starts();
        long additions = 0;
        for (int i = 1; i < starts.length; i++) {
            additions += starts[i] == starts[i - 1] ? 0 : frames.ends()[i] - starts[i];
        }
        return additions > LEAST_WIDTH_TO_CUT * starts.length;
    }

    private FlatVector cutAtPivots() {
        int[] pivots = new int[frames.starts().length];
        Arrays.setAll(pivots, i -> i > 0 && pivots[i - 1] >= frames.starts()[i] ? pivots[i - 1] : frames.ends()[i]);
        List<FlatVector> halves = List.of(
                states(new OrderedPart.Runs(frames.starts(), pivots), true),
                states(new OrderedPart.Runs(pivots, frames.ends()), false));
        VectorBuilder results = VectorBuilder.of(call.output().type());
        Batches.forEach(pivots.length, scratch, (from, count) -> {
            Accumulator whole = accumulator();
            whole.ensureGroups(count);
            int[] groups = Slots.sequence(0, count, scratch);
            halves.forEach(half -> whole.merge(groups, count, half.slice(from, count, scratch), scratch));
            results.appendAll(whole.results(0, count, scratch));
            return true;
        });
        return results.build();
    }

    private FlatVector states(OrderedPart.Runs stretches, boolean backwards) {
        return lanes(stretches, backwards)
                .compute(accumulator().partialType(), (states, count) -> states.partials(0, count, scratch));
    }

    private Lanes lanes(OrderedPart.Runs stretches, boolean backwards) {
        return new Lanes(this::accumulator, arguments, stretches, backwards, context, scratch);
    }

    private Accumulator accumulator() {
        return DistinctAccumulator.of(call.function(), call.distinct(), context.environment());
    }
}
