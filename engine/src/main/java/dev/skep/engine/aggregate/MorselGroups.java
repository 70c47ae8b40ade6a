package dev.skep.engine.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Worker;
import dev.skep.plan.Plan;
import org.jspecify.annotations.Nullable;

/// Groups one worker's clustered input a morsel at a time. Complete groups are delivered at once, and only those at the
/// edges of a morsel join the worker's lasting table.
final class MorselGroups implements Sink {
    private final Plan.Aggregate aggregate;
    private final Clustering clustering;
    private final SpillingGroups lasting;
    private final Worker worker;
    private final Environment environment;
    private final Reservation memory;
    private final RowFolder folder;
    private final Sink next;
    private @Nullable Groups groups;
    private @Nullable Scratch scratch;
    /// Whether this morsel's groups outgrew the memory, so that the lasting table has some of them.
    private boolean overflowed;

    MorselGroups(
            Plan.Aggregate aggregate,
            Clustering clustering,
            SpillingGroups lasting,
            Worker worker,
            Receiver receiver,
            Execution execution) {
        this.aggregate = aggregate;
        this.clustering = clustering;
        this.lasting = lasting;
        this.worker = worker;
        environment = execution.environment();
        memory = execution.reserve("the groups of an aggregation");
        folder = new RowFolder(aggregate, aggregate.input().outputs(), environment);
        // Listeners run in this order, and those downstream must hear of the morsel's end after its groups.
        worker.afterEachMorsel(this::endMorsel);
        next = receiver.open(worker);
    }

    @Override
    public boolean push(Batch batch) {
        scratch = batch.scratch();
        if (groups == null) {
            groups = new Groups(aggregate, environment);
            groups.expect(clustering.key(), clustering.own()[worker.morsel()]);
        }
        folder.fold(batch, groups);
        if (!memory.tryResize(2 * groups.retainedBytes())) {
            overflowed = true;
            groups.forEachStates(scratch, lasting::merge);
            groups = null;
        }
        return true;
    }

    private boolean endMorsel() {
        Groups ended = groups;
        Scratch space = scratch;
        LongRange own = overflowed ? LongRange.EMPTY : clustering.own()[worker.morsel()];
        groups = null;
        overflowed = false;
        boolean more = ended == null
                || space == null
                || Batches.forEach(ended.size(), space, (from, count) -> deliver(ended, from, count, own, space));
        memory.resize(0);
        return more;
    }

    private boolean deliver(Groups ended, int from, int count, LongRange own, Scratch space) {
        LongVector keys = (LongVector) ended.keys()[clustering.key()].slice(from, count, space);
        int[] complete = space.ints(count);
        int[] open = space.ints(count);
        int completeCount = 0;
        int openCount = 0;
        for (int i = 0; i < count; i++) {
            if (keys.values()[i] >= own.min() && keys.values()[i] <= own.max() && !keys.isNull(i)) {
                complete[completeCount++] = i;
            } else {
                open[openCount++] = i;
            }
        }
        if (openCount > 0) {
            lasting.merge(ended.states(from, count, space).select(open, openCount));
        }
        // Only complete groups are finished: the total of an open one might not fit yet.
        for (int start = 0, end; start < completeCount; start = end) {
            end = start + 1;
            while (end < completeCount && complete[end] == complete[end - 1] + 1) {
                end++;
            }
            if (!next.push(ended.results(from + complete[start], end - start, space))) {
                return false;
            }
        }
        return true;
    }
}
