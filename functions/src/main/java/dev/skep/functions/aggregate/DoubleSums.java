package dev.skep.functions.aggregate;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import java.util.List;

/// Totals or means of floating-point numbers.
final class DoubleSums implements Accumulator {
    private static final Type PARTIAL =
            new StructType(List.of(new Field("sum", PrimitiveType.DOUBLE), new Field("count", PrimitiveType.BIGINT)));

    private final boolean mean;
    private double[] sums = {};
    private long[] counts = {};

    DoubleSums(boolean mean) {
        this.mean = mean;
    }

    @Override
    public Type partialType() {
        return PARTIAL;
    }

    @Override
    public void ensureGroups(int count) {
        sums = States.grown(sums, count);
        counts = States.grown(counts, count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        DoubleVector input = (DoubleVector) arguments[0].flatten(scratch);
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                sums[groups[i]] += values[i];
                counts[groups[i]]++;
            }
        }
    }

    @Override
    public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
        DoubleVector input = (DoubleVector) arguments[0].flatten(scratch);
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        double sum = sums[group];
        for (int i = 0; i < count; i++) {
            sum += nulls != null && nulls[i] ? 0 : values[i];
        }
        sums[group] = sum;
        counts[group] += States.countPresent(nulls, count);
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        List<FlatVector> fields = ((StructVector) partials).fields();
        double[] moreSums = ((DoubleVector) fields.get(0)).values();
        long[] moreCounts = ((LongVector) fields.get(1)).values();
        for (int i = 0; i < count; i++) {
            sums[groups[i]] += moreSums[i];
            counts[groups[i]] += moreCounts[i];
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return new StructVector(
                count,
                List.of(
                        new DoubleVector(count, Slots.slice(sums, from, count, scratch), null),
                        new LongVector(count, Slots.slice(counts, from, count, scratch), null)),
                null);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        double[] results = scratch.doubles(count);
        for (int i = 0; i < count; i++) {
            results[i] = mean ? sums[from + i] / Math.max(1, counts[from + i]) : sums[from + i];
        }
        return new DoubleVector(count, results, States.empty(counts, from, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return 16L * sums.length;
    }
}
