package dev.skep.engine.aggregate;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.SplitPage;
import dev.skep.engine.spill.Partitions;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One worker's part in an aggregation. It fills a table of its own until that outgrows the processor's cache without
/// shrinking the input much, and from then on collects rows for the [SharedGroups].
final class WorkerGroups {
    private static final long CACHE_BYTES = 4L << 20;
    private static final int ROWS_PER_GROUP_THAT_PAY = 3;
    private static final long MOST_OWN_BYTES = 64L << 20;

    /// Enough for several rows to each cache line of the tables, and few enough to die young.
    private static final long MOST_WAITING_BYTES = 24L << 20;

    private final Plan.Aggregate aggregate;
    private final Execution execution;
    private final SpillingGroups own;
    private final Function<Groups, SharedGroups> sharedMaker;
    /// A filter below may pass on columns that only it reads, which are not worth holding.
    private final int[] usedColumns;

    private final List<Type> inputTypes;
    private final Reservation memory;
    private final List<SplitPage> waiting = new ArrayList<>();
    private final RowFolder folder;
    private @Nullable SharedGroups shared;
    private long waitingBytes;
    private long rows;
    private boolean sharing;

    WorkerGroups(
            Plan.Aggregate aggregate,
            Partitions overflow,
            Function<Groups, SharedGroups> sharedMaker,
            Execution execution) {
        this.aggregate = aggregate;
        this.execution = execution;
        this.sharedMaker = sharedMaker;
        own = new SpillingGroups(aggregate, overflow, execution);
        own.groups().expectAllKeys();
        List<Symbol> layout = aggregate.input().outputs();
        Set<Symbol> needed = new HashSet<>(aggregate.keys());
        Plans.expressions(aggregate).forEach(expression -> needed.addAll(Expressions.symbols(expression)));
        List<Symbol> used = Lists.filter(layout, needed::contains);
        usedColumns = IntStream.range(0, layout.size())
                .filter(column -> needed.contains(layout.get(column)))
                .toArray();
        inputTypes = Projector.typesOf(used);
        memory = execution.reserve("the groups of an aggregation");
        folder = new RowFolder(aggregate, used, execution.environment());
    }

    SpillingGroups own() {
        return own;
    }

    void add(Batch input) {
        Batch batch = input.project(usedColumns);
        if (sharing) {
            if (!hold(batch, folder.keysOf(batch), inputTypes)) {
                deliver(inputTypes, batch.scratch(), this::fold);
            }
            return;
        }
        fold(own, batch);
        rows += batch.size();
        long searched = own.groups().searchedBytes();
        if (searched > MOST_OWN_BYTES
                || (searched > CACHE_BYTES
                        && rows < (long) ROWS_PER_GROUP_THAT_PAY * own.groups().size())) {
            handOver(batch.scratch());
            sharing = true;
        }
    }

    /// Leaves all that this worker has with the shared groups.
    void handOver(Scratch scratch) {
        deliver(inputTypes, scratch, this::fold);
        Groups groups = own.groups();
        List<Type> types = Lists.concat(Projector.typesOf(aggregate.keys()), groups.partialTypes());
        groups.forEachStates(scratch, states -> {
            if (!hold(states, groups.keysOf(states), types)) {
                deliver(types, scratch, SpillingGroups::merge);
            }
        });
        own.close();
        deliver(types, scratch, SpillingGroups::merge);
    }

    private SharedGroups shared() {
        if (shared == null) {
            shared = sharedMaker.apply(own.groups());
        }
        return shared;
    }

    private void fold(SpillingGroups table, Batch batch) {
        folder.fold(batch, table.groups());
        table.settleMemory(batch.scratch());
    }

    /// False if no more should wait.
    private boolean hold(Batch batch, Vector[] keys, List<Type> types) {
        waiting.add(shared().split(batch, keys, types));
        waitingBytes += waiting.getLast().page().retainedBytes();
        return waitingBytes < MOST_WAITING_BYTES && memory.tryResize(waitingBytes);
    }

    private void deliver(List<Type> types, Scratch scratch, BiConsumer<SpillingGroups, Batch> step) {
        if (!waiting.isEmpty()) {
            execution.context().checkCancelled();
            shared().visit(waiting, types, scratch, step);
            waiting.clear();
            waitingBytes = 0;
            memory.close();
        }
    }
}
