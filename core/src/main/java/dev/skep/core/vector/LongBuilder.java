package dev.skep.core.vector;

import java.util.Arrays;

/// Builds a [LongVector].
public final class LongBuilder extends VectorBuilder {
    private long[] values = {};

    public void appendLong(long value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public LongVector build() {
        return new LongVector(size, values, nulls());
    }

    @Override
    void resize(int slots) {
        values = Arrays.copyOf(values, slots);
    }

    @Override
    void appendFiller() {
        appendLong(0);
    }

    @Override
    void appendValue(FlatVector source, int row) {
        appendLong(((LongVector) source).values()[row]);
    }

    @Override
    void copyValues(FlatVector source, int from, int count) {
        System.arraycopy(((LongVector) source).values(), from, values, size, count);
    }
}
