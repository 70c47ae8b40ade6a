package dev.skep.functions.aggregate;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// The least or greatest of values that fit one word.
///
/// States are encoded so that the best is always the greatest and a new one, 0, loses to every value.
final class ExtremeNumbers implements Accumulator {
    private final Type type;
    private final long flip;
    private long[] best = {};
    private long[] seen = {};

    ExtremeNumbers(Type type, boolean greatest) {
        this.type = type;
        flip = greatest ? 0 : -1;
    }

    @Override
    public Type partialType() {
        return type;
    }

    @Override
    public void ensureGroups(int count) {
        best = States.grown(best, count);
        seen = States.grown(seen, count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        merge(groups, count, arguments[0].flatten(scratch), scratch);
    }

    @Override
    public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
        FlatVector input = arguments[0].flatten(scratch);
        if (input instanceof DoubleVector doubles && !doubles.mayHaveNulls() && count > 0) {
            double extreme = extreme(doubles.values(), count);
            // NaN and the two zeros have an order only as words.
            if (Math.abs(extreme) > 0) {
                offer(group, Ordering.sortable(extreme));
                return;
            }
        }
        LongRange range = LongRange.of(new LongVector(count, words(input, count, scratch), input.nulls()));
        if (!range.isEmpty()) {
            offer(group, flip == 0 ? range.max() : range.min());
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        long[] words = words(partials, count, scratch);
        boolean[] nulls = partials.nulls();
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                offer(groups[i], words[i]);
            }
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return results(from, count, scratch);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        boolean[] nulls = States.empty(seen, from, count, scratch);
        long[] words = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            words[i] = (best[from + i] ^ Long.MIN_VALUE ^ flip) & -seen[from + i];
        }
        if (type.layout() == Layout.LONG) {
            return new LongVector(count, words, nulls);
        }
        double[] values = scratch.doubles(count);
        for (int i = 0; i < count; i++) {
            values[i] = Ordering.fromSortable(words[i]);
        }
        return new DoubleVector(count, values, nulls);
    }

    @Override
    public long retainedBytes() {
        return 16L * best.length;
    }

    /// NaN if any value is.
    private double extreme(double[] values, int count) {
        double sign = flip == 0 ? 1 : -1;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            if (!(sign * values[i] <= greatest)) {
                greatest = sign * values[i];
                if (Double.isNaN(greatest)) {
                    break;
                }
            }
        }
        return sign * greatest;
    }

    private void offer(int group, long word) {
        best[group] = Math.max(best[group] ^ Long.MIN_VALUE, word ^ flip) ^ Long.MIN_VALUE;
        seen[group] = 1;
    }

    private static long[] words(FlatVector input, int count, Scratch scratch) {
        if (input instanceof LongVector longs) {
            return longs.values();
        }
        double[] values = ((DoubleVector) input).values();
        long[] words = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            words[i] = Ordering.sortable(values[i]);
        }
        return words;
    }
}
