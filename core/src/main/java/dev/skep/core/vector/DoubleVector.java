package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Floating-point numbers.
public record DoubleVector(int size, double[] values, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public DoubleVector withNulls(boolean @Nullable [] mask) {
        return new DoubleVector(size, values, mask);
    }

    @Override
    public DoubleVector slice(int from, int count, Scratch scratch) {
        return new DoubleVector(
                count, Slots.slice(values, from, count, scratch), Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public DoubleVector gather(int[] rows, int count, Scratch scratch) {
        return new DoubleVector(
                count, Slots.gather(values, rows, count, scratch), Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + Slots.bytes(nulls);
    }
}
