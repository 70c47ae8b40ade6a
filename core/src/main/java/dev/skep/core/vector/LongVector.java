package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Integers, and all that is stored as one.
///
/// @param bits every slot lies in `[-2^bits, 2^bits)`; [#UNKNOWN_BITS] promises nothing. Arithmetic uses it to prove
///     that a result cannot overflow.
public record LongVector(int size, long[] values, boolean @Nullable [] nulls, int bits) implements FlatVector {
    public static final int UNKNOWN_BITS = 63;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
        this(size, values, nulls, UNKNOWN_BITS);
    }

    /// The least `bits` that `value` needs.
    public static int bitsOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63));
    }

    /// [#bits] if known; otherwise found in one quick pass.
    public int measureBits() {
        if (bits != UNKNOWN_BITS) {
            return bits;
        }
        long magnitudes = 0;
        for (int i = 0; i < size; i++) {
            magnitudes |= values[i] ^ (values[i] >> 63);
        }
        return bitsOf(magnitudes);
    }

    @Override
    public LongVector withNulls(boolean @Nullable [] mask) {
        return new LongVector(size, values, mask, bits);
    }

    @Override
    public LongVector slice(int from, int count, Scratch scratch) {
        return new LongVector(
                count, Slots.slice(values, from, count, scratch), Slots.slice(nulls, from, count, scratch), bits);
    }

    @Override
    public LongVector gather(int[] rows, int count, Scratch scratch) {
        return new LongVector(
                count, Slots.gather(values, rows, count, scratch), Slots.gather(nulls, rows, count, scratch), bits);
    }

    @Override
    public long retainedBytes() {
        return 8L * values.length + Slots.bytes(nulls);
    }
}
