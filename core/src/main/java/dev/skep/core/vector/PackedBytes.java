package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Strings end to end in an array of their own: row `i` runs from `offsets[i]` to `offsets[i + 1]`.
record PackedBytes(int size, byte[] data, int[] offsets, boolean @Nullable [] nulls) implements Column {
    static PackedBytes of(BytesVector strings) {
        int size = strings.size();
        int[] offsets = new int[size + 1];
        for (int i = 0; i < size; i++) {
            offsets[i + 1] = Math.addExact(offsets[i], strings.length(i));
        }
        // The spare word lets the last string be read a word at a time too.
        byte[] data = new byte[offsets[size] + Long.BYTES];
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        for (int from = 0, to = 1; from < size; from = to++) {
            while (to < size && starts[to] == ends[to - 1]) {
                to++;
            }
            System.arraycopy(strings.data(), starts[from], data, offsets[from], offsets[to] - offsets[from]);
        }
        return new PackedBytes(size, data, offsets, Slots.copy(strings.nulls(), size));
    }

    @Override
    public BytesVector slice(int from, int count, Scratch scratch) {
        return new BytesVector(
                count,
                data,
                Slots.slice(offsets, from, count, scratch),
                Slots.slice(offsets, from + 1, count, scratch),
                Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public BytesVector gather(int[] rows, int count, Scratch scratch) {
        int[] starts = scratch.ints(count);
        int[] ends = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            starts[i] = offsets[rows[i]];
            ends[i] = offsets[rows[i] + 1];
        }
        return new BytesVector(count, data, starts, ends, Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return data.length + 4L * offsets.length + Slots.bytes(nulls);
    }
}
