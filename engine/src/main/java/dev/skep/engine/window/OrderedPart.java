package dev.skep.engine.window;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.KeyEquality;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.sort.Sorter;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;

/// Whole partitions of a window's input, sorted. Its rows are numbered in that order.
final class OrderedPart {
    /// For each row, where the run of equal rows that it is in starts and ends.
    record Runs(int[] starts, int[] ends) {
        static Runs of(boolean[] startsRun) {
            int size = startsRun.length;
            Runs runs = new Runs(new int[size], new int[size]);
            for (int i = 0; i < size; i++) {
                runs.starts[i] = startsRun[i] ? i : runs.starts[i - 1];
            }
            for (int i = size - 1; i >= 0; i--) {
                runs.ends[i] = i == size - 1 || startsRun[i + 1] ? i + 1 : runs.ends[i + 1];
            }
            return runs;
        }
    }

    private final List<Symbol> layout;
    private final List<SortKey> orderBy;
    private final Environment environment;
    private final Vector[] columns;
    private final int[] rows;
    private final Runs partitions;
    private final Runs peers;

    OrderedPart(Plan.Window window, Vector[] columns, int[] members, Execution execution) {
        this.columns = columns;
        layout = window.input().outputs();
        orderBy = window.orderBy();
        environment = execution.environment();
        int size = members.length;
        List<SortKey> order =
                Lists.concat(Lists.map(window.partitionBy(), key -> new SortKey(key, false, true)), orderBy);
        Vector[] keys = Lists.map(
                        order, key -> columns[layout.indexOf(key.symbol())].gather(members, size, Scratch.HEAP))
                .toArray(new Vector[0]);
        int[] sorted = Slots.sequence(0, size, Scratch.HEAP);
        Sorter.sort(keys, order, sorted);
        rows = Slots.gather(members, sorted, size, Scratch.HEAP);

        boolean[] startsRun = new boolean[size];
        startsRun[0] = true;
        partitions = runs(Arrays.copyOfRange(keys, 0, window.partitionBy().size()), sorted, startsRun);
        peers = runs(Arrays.copyOfRange(keys, window.partitionBy().size(), keys.length), sorted, startsRun);
    }

    int size() {
        return rows.length;
    }

    List<SortKey> orderBy() {
        return orderBy;
    }

    Runs partitions() {
        return partitions;
    }

    /// The runs that are equal in both partition and order.
    Runs peers() {
        return peers;
    }

    Batch batch(int from, int count, Scratch scratch) {
        return Batch.gather(columns, Slots.slice(rows, from, count, scratch), count, scratch);
    }

    /// The value of `expression` in every row.
    FlatVector evaluate(Expression expression, Scratch scratch) {
        return Projector.evaluateAll(
                expression, layout, environment, size(), scratch, (from, count) -> batch(from, count, scratch));
    }

    /// Starts a further run wherever one of `keys` changes.
    private static Runs runs(Vector[] keys, int[] sorted, boolean[] startsRun) {
        int pairs = sorted.length - 1;
        Vector[] later = new Vector[keys.length];
        int[] laterRows = Arrays.copyOfRange(sorted, 1, sorted.length);
        Arrays.setAll(later, k -> keys[k].gather(laterRows, pairs, Scratch.HEAP));
        boolean[] changes = KeyEquality.differences(later, keys, sorted, pairs, Scratch.HEAP);
        for (int i = 0; changes != null && i < pairs; i++) {
            startsRun[i + 1] |= changes[i];
        }
        return Runs.of(startsRun);
    }
}
