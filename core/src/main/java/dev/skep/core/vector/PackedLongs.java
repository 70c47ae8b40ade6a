package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Integers as unsigned offsets from their minimum, in exactly one of three widths.
record PackedLongs(
        int size,
        long base,
        byte @Nullable [] bytes,
        char @Nullable [] chars,
        int @Nullable [] ints,
        boolean @Nullable [] nulls,
        int bits)
        implements Column {

    static Column of(LongVector vector) {
        int size = vector.size();
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        LongRange range = LongRange.of(vector);
        long base = range.isEmpty() ? 0 : range.min();
        long span = range.span();
        if (span > Integer.MAX_VALUE) {
            return new LongVector(size, values, nulls, vector.measureBits());
        }
        int bits = Math.max(LongVector.bitsOf(base), LongVector.bitsOf(base + span));
        int[] offsets = new int[size];
        for (int i = 0; i < size; i++) {
            offsets[i] = nulls != null && nulls[i] ? 0 : (int) (values[i] - base);
        }
        return span <= 0xFF
                ? new PackedLongs(size, base, toBytes(offsets, size), null, null, nulls, bits)
                : span <= 0xFFFF
                        ? new PackedLongs(size, base, null, toChars(offsets, size), null, nulls, bits)
                        : new PackedLongs(size, base, null, null, offsets, nulls, bits);
    }

    static byte[] toBytes(int[] values, int size) {
        byte[] narrow = new byte[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (byte) values[i];
        }
        return narrow;
    }

    static char[] toChars(int[] values, int size) {
        char[] narrow = new char[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (char) values[i];
        }
        return narrow;
    }

    @Override
    public LongVector slice(int from, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        if (ints != null) {
            widen(ints, from, count, base, out);
        } else if (chars != null) {
            widen(chars, from, count, base, out);
        } else if (bytes != null) {
            widen(bytes, from, count, base, out);
        }
        return new LongVector(count, out, Slots.slice(nulls, from, count, scratch), bits);
    }

    @Override
    public LongVector gather(int[] rows, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        if (ints != null) {
            pick(ints, rows, count, base, out);
        } else if (chars != null) {
            pick(chars, rows, count, base, out);
        } else if (bytes != null) {
            pick(bytes, rows, count, base, out);
        }
        return new LongVector(count, out, Slots.gather(nulls, rows, count, scratch), bits);
    }

    @Override
    public long retainedBytes() {
        return size * (ints != null ? 4L : chars != null ? 2L : 1L) + Slots.bytes(nulls);
    }

    private static void widen(int[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[from + i];
        }
    }

    private static void widen(char[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[from + i];
        }
    }

    private static void widen(byte[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + (offsets[from + i] & 0xFF);
        }
    }

    private static void pick(int[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[rows[i]];
        }
    }

    private static void pick(char[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[rows[i]];
        }
    }

    private static void pick(byte[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + (offsets[rows[i]] & 0xFF);
        }
    }
}
