package dev.skep.engine.sort;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.Sink;
import dev.skep.plan.Expression;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Rows in memory, and their order.
public record SortedRows(Vector[] columns, int[] order) {
    /// Sorts on this thread.
    public static SortedRows of(Rows rows, List<SortKey> keys, List<Symbol> layout) {
        int[] order = Slots.sequence(0, rows.size(), Scratch.HEAP);
        Sorter.sort(keyValues(rows, keys, layout), keys, order);
        return new SortedRows(rows.columns(), order);
    }

    /// Sorts on all threads, so it must be called between pipelines.
    public static SortedRows of(Rows rows, List<SortKey> keys, List<Symbol> layout, Execution execution) {
        if (rows.size() < ParallelSorter.FEWEST_ROWS || execution.threads() == 1) {
            return execution.compute(_ -> of(rows, keys, layout));
        }
        int[] order = Slots.sequence(0, rows.size(), Scratch.HEAP);
        new ParallelSorter(Sorter.of(keyValues(rows, keys, layout), keys, order), execution).sortAll();
        return new SortedRows(rows.columns(), order);
    }

    static int[] keyColumns(List<SortKey> keys, List<Symbol> layout) {
        int[] columns = new int[keys.size()];
        Map<Expression, Integer> places = Projector.columnsOf(layout);
        Arrays.setAll(
                columns, k -> Objects.requireNonNull(places.get(keys.get(k).symbol())));
        return columns;
    }

    private static Vector[] keyValues(Rows rows, List<SortKey> keys, List<Symbol> layout) {
        Vector[] values = new Vector[keys.size()];
        int[] places = keyColumns(keys, layout);
        Arrays.setAll(values, k -> rows.columns()[places[k]]);
        return values;
    }

    /// Pushes the first `width` columns of at most `limit` rows from `start` on.
    boolean push(int width, int start, int limit, Sink sink, Scratch scratch) {
        Column[] wanted = Arrays.copyOf(columns, width);
        return Batches.forEach(
                Math.min(limit, order.length - start),
                scratch,
                (from, count) -> sink.push(
                        Batch.gather(wanted, Slots.slice(order, start + from, count, scratch), count, scratch)));
    }
}
