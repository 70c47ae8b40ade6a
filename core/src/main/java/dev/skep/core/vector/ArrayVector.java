package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Arrays or maps, as stretches of one vector of elements. The stretches may overlap and leave gaps.
public record ArrayVector(int size, FlatVector elements, int[] starts, int[] ends, boolean @Nullable [] nulls)
        implements FlatVector {
    public int length(int row) {
        return ends[row] - starts[row];
    }

    @Override
    public ArrayVector withNulls(boolean @Nullable [] mask) {
        return new ArrayVector(size, elements, starts, ends, mask);
    }

    @Override
    public ArrayVector slice(int from, int count, Scratch scratch) {
        return new ArrayVector(
                count,
                elements,
                Slots.slice(starts, from, count, scratch),
                Slots.slice(ends, from, count, scratch),
                Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public ArrayVector gather(int[] rows, int count, Scratch scratch) {
        return new ArrayVector(
                count,
                elements,
                Slots.gather(starts, rows, count, scratch),
                Slots.gather(ends, rows, count, scratch),
                Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes() + 4L * (starts.length + ends.length) + Slots.bytes(nulls);
    }
}
