package dev.skep.engine.window;

import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.aggregate.GroupTable;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.pipeline.SplitPage;
import dev.skep.engine.sort.SortOperator;
import dev.skep.engine.sort.SortedRows;
import dev.skep.engine.sort.Sorter;
import dev.skep.engine.spill.HeldRows;
import dev.skep.engine.spill.Partitions;
import dev.skep.engine.spill.SpillFile;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Splits its input by the hash of the partition keys, then sorts and computes each part on its own.
///
/// Rows that do not fit in memory are split on disk in the same way first. What no split can part stays on disk.
public record WindowOperator(Plan.Window window, Operator input, Execution execution) implements Operator {
    /// Parts of about this size stay in the processor's cache.
    private static final int ROWS_PER_PART = 1 << 15;

    private static final int MOST_PARTS = 128;
    private static final String PURPOSE = "a window's partition";

    private static final SortKey BY_NUMBER = new SortKey(new Symbol(-1, "partition", PrimitiveType.INT), false, true);

    /// With forced spilling, pages are this short so that a few rows fill several.
    private static final int FORCED_PAGE_ROWS = 3;

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        int level = window.partitionBy().isEmpty() ? Partitions.MOST_SPLITS : 0;
        return compute(level, input, receiver, RuntimeFilter.on(window.partitionBy(), filters));
    }

    private boolean compute(int level, Operator rowsInput, Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = window.input().outputs();
        try (HeldRows held = collect(level, rowsInput, filters)) {
            if (!held.isSpilled() && !isForcedToDisk(held)) {
                return computeInMemory(held, receiver);
            }
            if (!held.isSpilled() || level >= Partitions.MOST_SPLITS) {
                return computeOnDisk(held, receiver);
            }
            try (Partitions split = Partitions.split(
                    new StoredPage.Input(held.pages(), execution), layout, window.partitionBy(), level, execution)) {
                held.close();
                return IntStream.range(0, Partitions.COUNT)
                        .allMatch(part -> compute(split.nextLevel(part), split.takeAsInput(part), receiver, List.of()));
            }
        }
    }

    private HeldRows collect(int level, Operator rowsInput, List<RuntimeFilter> filters) {
        List<Symbol> layout = window.input().outputs();
        if (window.partitionBy().isEmpty()) {
            return HeldRows.collect(rowsInput, layout, filters, PURPOSE, true, execution);
        }
        List<Type> types = Projector.typesOf(layout);
        List<Integer> keys = Lists.map(window.partitionBy(), layout::indexOf);
        HeldRows.Splitter splitter = batch ->
                SplitPage.of(batch, Lists.map(keys, batch::column).toArray(new Vector[0]), types, MOST_PARTS, level);
        return HeldRows.collectSplit(rowsInput, layout, filters, PURPOSE, splitter, execution);
    }

    private boolean computeInMemory(HeldRows held, Receiver receiver) {
        long size = held.size();
        int parts = window.partitionBy().isEmpty() ? 1 : partsFor(size);
        if (parts == 1) {
            Rows all = held.concatenate(List.of());
            int[] order = SortedRows.of(
                            all, OrderedRows.order(window), window.input().outputs(), execution)
                    .order();
            Vector[] keys = partitionKeys(all);
            return execution.run(
                    size == 0 ? 0 : 1, 0, (_, sink, scratch) -> emit(all, keys, order, sink, scratch), receiver);
        }
        List<Type> types = Projector.typesOf(window.input().outputs());
        List<SplitPage> pages = held.splitPages();
        Source source = (part, sink, scratch) -> {
            Rows rows = SplitPage.concatenate(
                    pages, part * MOST_PARTS / parts, (part + 1) * MOST_PARTS / parts, types, scratch);
            return rows.size() == 0 || sortAndEmit(rows, sink, scratch);
        };
        return execution.run(parts, size, source, receiver);
    }

    /// Fewer rows than fill a part for each thread are still shared, unless they are too few to be worth it.
    private int partsFor(long rows) {
        return Math.clamp(
                Math.max(rows / ROWS_PER_PART, rows < ROWS_PER_PART ? 1 : 2L * execution.threads()), 1, MOST_PARTS);
    }

    /// Partitions need only be told apart, so they are sorted by a number in place of their keys.
    private boolean sortAndEmit(Rows rows, Sink sink, Scratch scratch) {
        Vector[] keys = partitionKeys(rows);
        GroupTable table = new GroupTable(Projector.typesOf(window.partitionBy()));
        long[] numbers = new long[rows.size()];
        Batches.forEach(rows.size(), scratch, (from, count) -> {
            Vector[] some = new Vector[keys.length];
            Arrays.setAll(some, k -> keys[k].slice(from, count, scratch));
            int[] groups = table.assign(some, count, scratch);
            for (int i = 0; i < count; i++) {
                numbers[from + i] = groups[i];
            }
            return true;
        });
        List<Symbol> layout = window.input().outputs();
        Vector partition = new LongVector(numbers.length, numbers, null);
        List<Vector> values = Lists.map(window.orderBy(), key -> rows.columns()[layout.indexOf(key.symbol())]);
        int[] order = Slots.sequence(0, rows.size(), Scratch.HEAP);
        Sorter.sort(
                Lists.concat(List.of(partition), values).toArray(new Vector[0]),
                Lists.concat(List.of(BY_NUMBER), window.orderBy()),
                order);
        return emit(rows, new Vector[] {partition}, order, sink, scratch);
    }

    private Vector[] partitionKeys(Rows rows) {
        return Lists.map(
                        window.partitionBy(),
                        key -> rows.columns()[window.input().outputs().indexOf(key)])
                .toArray(new Vector[0]);
    }

    private boolean emit(Rows rows, Vector[] partitionKeys, int[] order, Sink sink, Scratch scratch) {
        return emit(
                new RowsInMemory(window, rows.columns(), partitionKeys, order, execution.environment(), scratch),
                sink,
                scratch);
    }

    private boolean computeOnDisk(HeldRows held, Receiver receiver) {
        List<Type> types = Projector.typesOf(window.input().outputs());
        int pageRows = isForcedToDisk(held) ? FORCED_PAGE_ROWS : Batch.MAX_ROWS;
        List<StoredPage> sorted = new ArrayList<>();
        try (SpillFile file = new SpillFile(execution)) {
            Sink store = batch -> {
                for (int from = 0; from < batch.size(); from += pageRows) {
                    int count = Math.min(pageRows, batch.size() - from);
                    sorted.add(file.write(
                            Page.copyOf(batch.select(Slots.sequence(from, count, batch.scratch()), count), types)));
                }
                return true;
            };
            SortOperator.sort(new Plan.Sort(window.input(), OrderedRows.order(window)), held, _ -> store, execution);
            held.close();
            Source source = (_, sink, scratch) ->
                    emit(new RowsOnDisk(window, sorted, file, execution.context(), scratch), sink, scratch);
            return execution.run(1, 0, source, receiver);
        }
    }

    private boolean isForcedToDisk(HeldRows held) {
        return held.size() > 0
                && held.size() < Batch.MAX_ROWS
                && execution.context().settings().get(SkepSettings.FORCE_SPILL);
    }

    private boolean emit(OrderedRows rows, Sink sink, Scratch scratch) {
        return rows.push(
                Lists.map(window.calls(), call -> WindowFunction.of(call, window, rows, execution.context(), scratch)),
                sink);
    }
}
