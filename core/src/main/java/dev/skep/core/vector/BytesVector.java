package dev.skep.core.vector;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Strings as stretches of one array. They may overlap and leave gaps, so selecting or cutting them copies no text.
public record BytesVector(int size, byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls)
        implements FlatVector {
    public int length(int row) {
        return ends[row] - starts[row];
    }

    public String string(int row) {
        return new String(data, starts[row], length(row), StandardCharsets.UTF_8);
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] mask) {
        return new BytesVector(size, data, starts, ends, mask);
    }

    @Override
    public BytesVector slice(int from, int count, Scratch scratch) {
        return new BytesVector(
                count,
                data,
                Slots.slice(starts, from, count, scratch),
                Slots.slice(ends, from, count, scratch),
                Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public BytesVector gather(int[] rows, int count, Scratch scratch) {
        return new BytesVector(
                count,
                data,
                Slots.gather(starts, rows, count, scratch),
                Slots.gather(ends, rows, count, scratch),
                Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return data.length + 4L * (starts.length + ends.length) + Slots.bytes(nulls);
    }
}
