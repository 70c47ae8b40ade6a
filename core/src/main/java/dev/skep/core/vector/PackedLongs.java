package dev.skep.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Integers as offsets from the middle of their range, in exactly one of three widths. The offsets are signed, because
/// the JIT vectorizes widening only for those.
record PackedLongs(
        int size,
        long base,
        byte @Nullable [] bytes,
        short @Nullable [] shorts,
        int @Nullable [] ints,
        boolean @Nullable [] nulls,
        int bits)
        implements Column {

    static Column of(LongVector vector) {
        int size = vector.size();
        long[] values = vector.values();
        boolean[] nulls = Slots.copy(vector.nulls(), size);
        LongRange range = LongRange.of(vector);
        long span = range.span();
        if (span > 0xFFFF_FFFFL) {
            return new LongVector(size, Arrays.copyOf(values, size), nulls, vector.measureBits());
        }
        long min = range.isEmpty() ? 0 : range.min();
        long base = min + (span + 1) / 2;
        int bits = Math.max(LongVector.bitsOf(min), LongVector.bitsOf(min + span));
        PackedLongs packed = span <= 0xFF
                ? new PackedLongs(size, base, toBytes(values, size, base), null, null, nulls, bits)
                : span <= 0xFFFF
                        ? new PackedLongs(size, base, null, toShorts(values, size, base), null, nulls, bits)
                        : new PackedLongs(size, base, null, null, toInts(values, size, base), nulls, bits);
        for (int i = 0; nulls != null && i < size; i++) {
            if (nulls[i]) {
                packed.clear(i);
            }
        }
        return packed;
    }

    /// What lay under a NULL may have been outside the range.
    private void clear(int row) {
        if (ints != null) {
            ints[row] = 0;
        } else if (shorts != null) {
            shorts[row] = 0;
        } else if (bytes != null) {
            bytes[row] = 0;
        }
    }

    private static byte[] toBytes(long[] values, int size, long base) {
        byte[] narrow = new byte[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (byte) (values[i] - base);
        }
        return narrow;
    }

    private static short[] toShorts(long[] values, int size, long base) {
        short[] narrow = new short[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (short) (values[i] - base);
        }
        return narrow;
    }

    private static int[] toInts(long[] values, int size, long base) {
        int[] narrow = new int[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (int) (values[i] - base);
        }
        return narrow;
    }

    @Override
    public LongVector slice(int from, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        if (ints != null) {
            widen(ints, from, count, base, out);
        } else if (shorts != null) {
            widen(shorts, from, count, base, out);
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
        } else if (shorts != null) {
            pick(shorts, rows, count, base, out);
        } else if (bytes != null) {
            pick(bytes, rows, count, base, out);
        }
        return new LongVector(count, out, Slots.gather(nulls, rows, count, scratch), bits);
    }

    @Override
    public long retainedBytes() {
        return size * (ints != null ? 4L : shorts != null ? 2L : 1L) + Slots.bytes(nulls);
    }

    private static void widen(int[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[from + i];
        }
    }

    private static void widen(short[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[from + i];
        }
    }

    private static void widen(byte[] offsets, int from, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[from + i];
        }
    }

    private static void pick(int[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[rows[i]];
        }
    }

    private static void pick(short[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[rows[i]];
        }
    }

    private static void pick(byte[] offsets, int[] rows, int count, long base, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = base + offsets[rows[i]];
        }
    }
}
