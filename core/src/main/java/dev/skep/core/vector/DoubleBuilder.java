package dev.skep.core.vector;

import java.util.Arrays;

/// Builds a [DoubleVector].
public final class DoubleBuilder extends VectorBuilder {
    private double[] values = {};

    public void appendDouble(double value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(size, values, nulls());
    }

    @Override
    void resize(int slots) {
        values = Arrays.copyOf(values, slots);
    }

    @Override
    void appendFiller() {
        appendDouble(0);
    }

    @Override
    void appendValue(FlatVector source, int row) {
        appendDouble(((DoubleVector) source).values()[row]);
    }

    @Override
    void copyValues(FlatVector source, int from, int count) {
        System.arraycopy(((DoubleVector) source).values(), from, values, size, count);
    }
}
