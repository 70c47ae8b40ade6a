package dev.skep.core.vector;

import java.util.Arrays;

/// Builds an [ArrayVector]: append a row's values to [#elements], then call [#endArray].
public final class ArrayBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] starts = {};
    private int[] ends = {};
    private int arrayStart;

    public ArrayBuilder(VectorBuilder elements) {
        this.elements = elements;
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endArray() {
        reserve(1);
        close(size++);
    }

    @Override
    public ArrayVector build() {
        return new ArrayVector(size, elements.build(), starts, ends, nulls());
    }

    @Override
    void resize(int slots) {
        starts = Arrays.copyOf(starts, slots);
        ends = Arrays.copyOf(ends, slots);
    }

    /// Also skips the elements of an array that turned out to be NULL.
    @Override
    void appendFiller() {
        arrayStart = elements.size();
        endArray();
    }

    @Override
    void appendValue(FlatVector source, int row) {
        appendRange(source, row, 1);
    }

    @Override
    void copyValues(FlatVector source, int from, int count) {
        ArrayVector arrays = (ArrayVector) source;
        for (int i = 0; i < count; i++) {
            if (!arrays.isNull(from + i)) {
                elements.appendRange(arrays.elements(), arrays.starts()[from + i], arrays.length(from + i));
            }
            close(size + i);
        }
    }

    private void close(int row) {
        starts[row] = arrayStart;
        arrayStart = elements.size();
        ends[row] = arrayStart;
    }
}
