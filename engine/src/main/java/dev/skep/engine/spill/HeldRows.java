package dev.skep.engine.spill;

import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.SplitPage;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// All the rows of an input, in the order in which one thread would deliver them: in memory, with room to work on
/// them, or else on disk.
public final class HeldRows implements AutoCloseable {
    /// A page, and the [Worker#sequence] of the morsel that it came from.
    ///
    /// @param partStarts as in a [SplitPage]; empty unless the rows were split
    private record Entry(long sequence, StoredPage page, int[] partStarts) {}

    private static final int[] NOT_SPLIT = {};

    private final List<Type> types;
    private final Execution execution;
    private final Reservation memory;
    private final SpillFile file;
    private final List<Entry> entries = new ArrayList<>();
    private final boolean mustSpill;
    private volatile boolean spilled;

    private HeldRows(List<Type> types, String purpose, boolean mustSpill, Execution execution) {
        this.types = types;
        this.execution = execution;
        this.mustSpill = mustSpill;
        memory = execution.reserve(purpose);
        file = new SpillFile(execution);
    }

    /// @param purpose names the operator in the error that says memory ran out
    /// @param canSpill whether the operator can go on if the rows do not fit; otherwise that is an error
    public static HeldRows collect(
            Operator input,
            List<Symbol> layout,
            List<RuntimeFilter> filters,
            String purpose,
            boolean canSpill,
            Execution execution) {
        return open(input, layout, purpose, canSpill, execution).fill(input, filters, canSpill, null);
    }

    /// As [#collect], with the rows of each page grouped by the hash of some columns, for [#splitPages].
    public static HeldRows collectSplit(
            Operator input,
            List<Symbol> layout,
            List<RuntimeFilter> filters,
            String purpose,
            Splitter splitter,
            Execution execution) {
        return open(input, layout, purpose, true, execution).fill(input, filters, true, splitter);
    }

    @FunctionalInterface
    public interface Splitter {
        SplitPage split(Batch batch);
    }

    private static HeldRows open(
            Operator input, List<Symbol> layout, String purpose, boolean canSpill, Execution execution) {
        boolean mustSpill = canSpill
                && execution.context().settings().get(SkepSettings.FORCE_SPILL)
                && !(input instanceof StoredPage.Input);
        return new HeldRows(Projector.typesOf(layout), purpose, mustSpill, execution);
    }

    /// The rows on disk, however few they are.
    public static HeldRows onDisk(Operator input, List<Symbol> layout, String purpose, Execution execution) {
        HeldRows held = new HeldRows(Projector.typesOf(layout), purpose, true, execution);
        held.spilled = true;
        return held.fill(input, List.of(), true, null);
    }

    private HeldRows fill(Operator input, List<RuntimeFilter> filters, boolean canSpill, @Nullable Splitter splitter) {
        List<SmallBatches> waiting = Collections.synchronizedList(new ArrayList<>());
        input.run(
                worker -> {
                    SmallBatches small = new SmallBatches(
                            types,
                            (page, sequence) -> add(
                                    splitter == null
                                            ? new SplitPage(page, NOT_SPLIT)
                                            : splitter.split(page.toBatch(Scratch.HEAP)),
                                    sequence,
                                    canSpill));
                    waiting.add(small);
                    return batch -> {
                        if (batch.size() <= SmallBatches.MOST_ROWS && !mustSpill) {
                            small.add(batch, worker.sequence());
                        } else {
                            small.flush(batch.scratch());
                            add(
                                    splitter == null
                                            ? new SplitPage(Page.copyOf(batch, types), NOT_SPLIT)
                                            : splitter.split(batch),
                                    worker.sequence(),
                                    canSpill);
                        }
                        return true;
                    };
                },
                filters);
        waiting.forEach(small -> small.flush(Scratch.HEAP));
        entries.sort(Comparator.comparingLong(Entry::sequence));
        return this;
    }

    public boolean isSpilled() {
        return spilled;
    }

    public long size() {
        return entries.stream().mapToLong(entry -> entry.page.size()).sum();
    }

    public List<StoredPage> pages() {
        return Lists.map(entries, Entry::page);
    }

    public Reservation memory() {
        return memory;
    }

    /// The rows, followed by those of `extra`, for random access. The pages are given up.
    public Rows concatenate(List<Page> extra) {
        List<Page> pages = Lists.concat(Lists.map(entries, entry -> entry.page.read()), extra);
        long working = entries.stream()
                .mapToLong(entry -> entry.page.workingBytes() - entry.page.bytes())
                .sum();
        entries.clear();
        Rows rows = Rows.concatenate(pages, types, execution);
        memory.resize(working);
        return rows;
    }

    /// The rows that [#collectSplit] kept in memory. Its own pages are given up.
    public List<SplitPage> splitPages() {
        List<SplitPage> split = Lists.map(entries, entry -> new SplitPage(entry.page.read(), entry.partStarts));
        entries.clear();
        return split;
    }

    @Override
    public void close() {
        memory.close();
        file.close();
    }

    private void add(SplitPage split, long sequence, boolean canSpill) {
        Page page = split.page();
        StoredPage stored = spilled ? file.write(page) : StoredPage.inMemory(page);
        synchronized (this) {
            entries.add(new Entry(sequence, stored, split.starts()));
            if (!canSpill) {
                memory.add(stored.workingBytes());
            } else if (!spilled && ((mustSpill && entries.size() > 1) || !memory.tryAdd(stored.workingBytes()))) {
                spilled = true;
                entries.replaceAll(entry -> new Entry(entry.sequence, file.write(entry.page.read()), NOT_SPLIT));
                memory.close();
            }
        }
    }
}
