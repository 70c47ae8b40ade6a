package dev.skep.engine.join;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.sort.Sorter;
import dev.skep.plan.Expression;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The build rows as one chain in the order of a [Band]'s value, so that a probe row walks only its own stretch of it.
/// The stretch includes its bounds; the join's condition decides on those.
final class BandTable implements ChainTable {
    private final Band band;
    private final FlatVector values;
    /// The rows whose value is not NULL, in order, and then -1.
    private final int[] order;

    private final int[] next;

    BandTable(BuildSide build, Band band, Scratch scratch) {
        this.band = band;
        values = build.evaluate(List.of(band.value()), scratch)[0];
        int[] rows = IntStream.range(0, build.size())
                .filter(row -> !values.isNull(row))
                .toArray();
        Sorter.sort(
                new Vector[] {values},
                List.of(new SortKey(new Symbol(-1, "value", band.value().type()), false, true)),
                rows);
        order = Arrays.copyOf(rows, rows.length + 1);
        order[rows.length] = -1;
        next = new int[build.size()];
        for (int i = 0; i < rows.length; i++) {
            next[order[i]] = order[i + 1];
        }
    }

    @Override
    public List<Expression> probeKeys() {
        return Stream.of(Optional.ofNullable(band.lower()), Optional.ofNullable(band.upper()))
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public int[] next() {
        return next;
    }

    @Override
    public Chains find(Vector[] bounds, int count, Scratch scratch) {
        FlatVector lower = band.lower() == null ? null : bounds[0].flatten(scratch);
        FlatVector upper = band.upper() == null ? null : bounds[bounds.length - 1].flatten(scratch);
        boolean[] nulls = Slots.anyNull(bounds, count, scratch);
        int[] rows = scratch.ints(count);
        int[] firsts = scratch.ints(count);
        int[] stops = scratch.ints(count);
        int found = 0;
        for (int row = 0; row < count; row++) {
            int from = lower == null ? 0 : countBefore(lower, row, 0);
            int to = upper == null ? order.length - 1 : countBefore(upper, row, 1);
            if (from < to && (nulls == null || !nulls[row])) {
                rows[found] = row;
                firsts[found] = order[from];
                stops[found++] = order[to];
            }
        }
        return new Chains(found, rows, firsts, stops);
    }

    /// How many values compare to the bound as less than `limit`: 0 for those below it, 1 for those not above it.
    private int countBefore(FlatVector bounds, int row, int limit) {
        int low = 0;
        int high = order.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Integer.signum(Ordering.compare(values, order[middle], bounds, row)) < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
