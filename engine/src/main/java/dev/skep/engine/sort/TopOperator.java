package dev.skep.engine.sort;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.PerWorker;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Delivers the first `limit` rows of an order, holding few more than that at any time.
///
/// Rows get their morsel's sequence as a last key, so that ties come out as a full sort would give them.
public final class TopOperator implements Operator {
    /// With a greater limit, so few rows are discarded early that a plain sort is quicker.
    public static final int MOST_ROWS = 1 << 20;

    private static final int FEWEST_ROWS_TO_SORT = 512;

    private final Operator input;
    private final Execution execution;
    private final int limit;
    private final List<Type> types;
    private final List<SortKey> keys;
    private final List<Symbol> layout;
    private final int[] keyColumns;

    /// @param limit from 1 to [#MOST_ROWS]
    public TopOperator(Plan.Sort sort, int limit, Operator input, Execution execution) {
        this.input = input;
        this.execution = execution;
        this.limit = limit;
        Symbol sequence = new Symbol(-1, "sequence", PrimitiveType.BIGINT);
        layout = Lists.concat(sort.outputs(), List.of(sequence));
        types = Projector.typesOf(layout);
        keys = Lists.concat(sort.keys(), List.of(new SortKey(sequence, false, true)));
        keyColumns = SortedRows.keyColumns(keys, layout);
    }

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        PerWorker<Candidates> workers = new PerWorker<>(Candidates::new);
        input.run(
                worker -> {
                    Candidates own = workers.of(worker);
                    return batch -> {
                        own.offer(batch, worker.sequence());
                        return true;
                    };
                },
                List.of());
        List<Page> pages = new ArrayList<>();
        workers.all().forEach(own -> pages.addAll(own.pages));
        return execution.run(
                1,
                0,
                (_, sink, scratch) -> sort(pages, scratch).push(types.size() - 1, 0, limit, sink, scratch),
                receiver);
    }

    private SortedRows sort(List<Page> pages, Scratch scratch) {
        return SortedRows.of(Rows.concatenate(pages, types, scratch), keys, layout);
    }

    /// The rows of one worker that may yet be among the first.
    private final class Candidates {
        private final List<Page> pages = new ArrayList<>();
        private final Reservation memory = execution.reserve("a sort with a limit");
        private int size;
        /// The keys of the last of `limit` rows that are known; a row must come before it to be kept.
        private FlatVector @Nullable [] boundary;

        void offer(Batch batch, long sequence) {
            Scratch scratch = batch.scratch();
            Batch kept = boundary == null ? batch : before(batch, boundary);
            if (kept.size() == 0) {
                return;
            }
            Vector sequences = new ConstantVector(kept.size(), new LongVector(1, new long[] {sequence}, null));
            keep(kept.beside(Batch.of(kept.size(), scratch, sequences)));
            if (size >= Math.max(2 * limit, FEWEST_ROWS_TO_SORT)) {
                SortedRows sorted = sort(pages, scratch);
                pages.clear();
                memory.resize(0);
                size = 0;
                Page best = keep(Batch.gather(sorted.columns(), sorted.order(), limit, Scratch.HEAP));
                boundary = new FlatVector[keys.size() - 1];
                Arrays.setAll(
                        boundary,
                        k -> best.columns()[keyColumns[k]]
                                .slice(limit - 1, 1, Scratch.HEAP)
                                .flatten(Scratch.HEAP));
            }
        }

        private Page keep(Batch batch) {
            Page page = Page.copyOf(batch, types);
            memory.add(page.retainedBytes());
            pages.add(page);
            size += page.size();
            return page;
        }

        /// Most rows are dropped by the first key, before the others are even fetched.
        private Batch before(Batch batch, FlatVector[] last) {
            Scratch scratch = batch.scratch();
            int[] rows = scratch.ints(batch.size());
            int[] tied = scratch.ints(batch.size());
            int[] open = null;
            int openCount = batch.size();
            int count = 0;
            for (int k = 0; k < last.length && openCount > 0; k++) {
                FlatVector values = (open == null ? batch : batch.select(open, openCount)).flat(keyColumns[k]);
                int candidates = KeyBound.notAfter(keys.get(k), values, last[k], tied, scratch);
                int[] stillOpen = scratch.ints(candidates);
                openCount = 0;
                for (int i = 0; i < candidates; i++) {
                    int row = open == null ? tied[i] : open[tied[i]];
                    int order = Sorter.compare(keys.get(k), values, tied[i], last[k], 0);
                    if (order < 0) {
                        rows[count++] = row;
                    } else if (order == 0) {
                        stillOpen[openCount++] = row;
                    }
                }
                open = stillOpen;
            }
            Arrays.sort(rows, 0, count);
            return batch.select(rows, count);
        }
    }
}
