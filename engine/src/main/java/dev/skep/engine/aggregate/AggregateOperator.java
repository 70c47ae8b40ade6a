package dev.skep.engine.aggregate;

import dev.skep.core.Lists;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.PerWorker;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.pipeline.Worker;
import dev.skep.engine.sort.Sorter;
import dev.skep.engine.spill.Partitions;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Groups rows. Each worker fills a table of its own; then the largest absorbs the others, but for any [LoneGroups], or
/// all go into [SharedGroups]. Groups that were spilled are merged a partition at a time.
public final class AggregateOperator implements Operator {
    /// Up to this many groups come out ordered by key, as Hive's do, which costs nothing and makes results repeatable.
    private static final int MOST_ORDERED_GROUPS = 1024;

    private static final int FEW_GROUPS = 1 << 15;
    private static final int GROUPS_PER_MORSEL = 4 * Batch.MAX_ROWS;

    private final Plan.Aggregate aggregate;
    private final Operator input;
    private final Execution execution;
    private @Nullable SharedGroups shared;
    private @Nullable LoneGroups lone;

    public AggregateOperator(Plan.Aggregate aggregate, Operator input, Execution execution) {
        this.aggregate = aggregate;
        this.input = input;
        this.execution = execution;
    }

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        try (Partitions overflow = new Partitions(0, execution)) {
            shared = null;
            lone = null;
            Supplier<WorkerGroups> factory =
                    () -> new WorkerGroups(aggregate, overflow, sample -> shared(sample, overflow), execution);
            PerWorker<WorkerGroups> workers = new PerWorker<>(factory);
            if (!input.run(
                    worker -> open(worker, workers.of(worker), receiver),
                    RuntimeFilter.on(aggregate.keys(), filters))) {
                return false;
            }
            List<SpillingGroups> tables =
                    combine(workers.all().isEmpty() ? List.of(factory.get()) : workers.all(), overflow);
            if (lone != null && !lone.emit(aggregate, receiver)) {
                return false;
            }
            if (overflow.isEmpty()) {
                return tables.size() == 1 ? emit(tables.getFirst(), receiver) : emit(tables, receiver);
            }
            execution.forEach(
                    tables.size(),
                    groupCount(tables),
                    (i, scratch) -> tables.get(i).drain(scratch));
            return execution.run(
                    Partitions.COUNT,
                    overflow.rows(),
                    (i, sink, scratch) -> emitPartition(overflow, i, sink, scratch),
                    receiver);
        }
    }

    private synchronized SharedGroups shared(Groups sample, Partitions overflow) {
        if (shared == null) {
            shared = new SharedGroups(aggregate, sample, overflow, execution);
        }
        return shared;
    }

    private Sink open(Worker worker, WorkerGroups groups, Receiver receiver) {
        Clustering clustering = Clustering.of(aggregate, worker.source());
        if (clustering != null) {
            return new MorselGroups(aggregate, clustering, groups.own(), worker, receiver, execution);
        }
        return batch -> {
            groups.add(batch);
            return true;
        };
    }

    /// Tables with all the groups that are still in memory. Unless some were spilled, no two have the same group.
    private List<SpillingGroups> combine(List<WorkerGroups> workers, Partitions overflow) {
        List<SpillingGroups> tables = new ArrayList<>(Lists.map(workers, WorkerGroups::own));
        tables.sort(Comparator.comparingInt(table -> -table.groups().size()));
        long total = groupCount(tables);
        if (shared == null && !overflow.isEmpty()) {
            return tables;
        }
        if (shared == null && tables.size() == 2 && tables.getLast().groups().size() > FEW_GROUPS) {
            lone = new LoneGroups(tables.getFirst(), tables.getLast(), execution);
            return List.of(tables.getFirst());
        }
        if (shared == null && total - tables.getFirst().groups().size() <= FEW_GROUPS + total / execution.threads()) {
            execution.forEach(1, 0, (_, scratch) -> absorb(tables, scratch));
            return List.of(tables.getFirst());
        }
        execution.forEach(
                workers.size(), Long.MAX_VALUE, (i, scratch) -> workers.get(i).handOver(scratch));
        return shared(tables.getFirst().groups(), overflow).tables();
    }

    private static long groupCount(List<SpillingGroups> tables) {
        long count = 0;
        for (SpillingGroups table : tables) {
            count += table.groups().size();
        }
        return count;
    }

    private boolean emit(List<SpillingGroups> tables, Receiver receiver) {
        Source source = (part, sink, scratch) -> emitAll(tables.get(part), sink, scratch);
        return execution.run(tables.size(), groupCount(tables), source, receiver);
    }

    private boolean emitAll(SpillingGroups table, Sink sink, Scratch scratch) {
        boolean more = emitRange(table.groups(), 0, table.groups().size(), sink, scratch);
        table.close();
        return more;
    }

    private static void absorb(List<SpillingGroups> tables, Scratch scratch) {
        SpillingGroups largest = tables.getFirst();
        for (SpillingGroups other : tables.subList(1, tables.size())) {
            other.groups().forEachStates(scratch, largest::merge);
            other.close();
        }
    }

    private boolean emit(SpillingGroups table, Receiver receiver) {
        Groups groups = table.groups();
        int size = groups.size();

        Source source = (morsel, sink, scratch) -> emitRange(
                groups,
                morsel * GROUPS_PER_MORSEL,
                Math.min(GROUPS_PER_MORSEL, size - morsel * GROUPS_PER_MORSEL),
                sink,
                scratch);
        boolean more = execution.run(Math.ceilDiv(size, GROUPS_PER_MORSEL), size, source, receiver);
        table.close();
        return more;
    }

    private boolean emitRange(Groups groups, int start, int count, Sink sink, Scratch scratch) {
        if (groups.size() > 1 && groups.size() <= MOST_ORDERED_GROUPS) {
            int[] order = Slots.sequence(0, count, Scratch.HEAP);
            Batch all = groups.results(0, count, scratch);
            Sorter.sort(groups.keysOf(all), Lists.map(aggregate.keys(), key -> new SortKey(key, false, false)), order);
            return sink.push(all.select(order, count));
        }
        return Batches.forEach(count, scratch, (from, size) -> sink.push(groups.results(start + from, size, scratch)));
    }

    private boolean emitPartition(Partitions partitions, int number, Sink sink, Scratch scratch) {
        List<StoredPage> pages = partitions.take(number);
        if (pages.isEmpty()) {
            return true;
        }
        try (Partitions finer = new Partitions(partitions.level() + 1, execution)) {
            SpillingGroups table = new SpillingGroups(aggregate, finer, execution);
            long mark = scratch.mark();
            for (StoredPage page : pages) {
                execution.context().checkCancelled();
                table.merge(page.read().toBatch(scratch));
                scratch.reset(mark);
            }
            if (finer.isEmpty()) {
                return emitAll(table, sink, scratch);
            }
            table.drain(scratch);
            for (int i = 0; i < Partitions.COUNT; i++) {
                if (!emitPartition(finer, i, sink, scratch)) {
                    return false;
                }
            }
            return true;
        }
    }
}
