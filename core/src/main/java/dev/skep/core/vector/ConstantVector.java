package dev.skep.core.vector;

import java.util.Arrays;

/// The first row of `value`, `size` times.
public record ConstantVector(int size, FlatVector value) implements Vector {
    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean mayHaveNulls() {
        return value.isNull(0);
    }

    @Override
    public FlatVector flatten(Scratch scratch) {
        if (value instanceof LongVector number && !number.isNull(0)) {
            long[] values = scratch.longs(size);
            Arrays.fill(values, 0, size, number.values()[0]);
            return new LongVector(size, values, null, LongVector.bitsOf(number.values()[0]));
        }
        return value.gather(Slots.repeat(0, size, scratch), size, scratch);
    }

    @Override
    public ConstantVector slice(int from, int count, Scratch scratch) {
        return new ConstantVector(count, value);
    }

    @Override
    public ConstantVector gather(int[] rows, int count, Scratch scratch) {
        return new ConstantVector(count, value);
    }

    @Override
    public long retainedBytes() {
        return value.retainedBytes();
    }
}
