package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Values of two words, ordered by the signed `high` and then the unsigned `low`: a decimal's 128 bits in two's
/// complement, or seconds (rounded down) and nanoseconds.
public record WideVector(int size, long[] high, long[] low, boolean @Nullable [] nulls) implements FlatVector {
    /// `vector` as 128-bit values, for code that does not care that a wide DECIMAL came as a `LongVector`.
    public static WideVector of(FlatVector vector, Scratch scratch) {
        if (vector instanceof LongVector(int size, long[] values, boolean[] nulls, int _)) {
            long[] high = scratch.longs(size);
            for (int i = 0; i < size; i++) {
                high[i] = values[i] >> 63;
            }
            return new WideVector(size, high, values, nulls);
        }
        return (WideVector) vector;
    }

    /// These decimals as a `LongVector` if they all fit one.
    public FlatVector narrowed() {
        long differences = 0;
        for (int i = 0; i < size; i++) {
            differences |= high[i] ^ (low[i] >> 63);
        }
        return differences == 0 ? new LongVector(size, low, nulls) : this;
    }

    @Override
    public WideVector withNulls(boolean @Nullable [] mask) {
        return new WideVector(size, high, low, mask);
    }

    @Override
    public WideVector slice(int from, int count, Scratch scratch) {
        return new WideVector(
                count,
                Slots.slice(high, from, count, scratch),
                Slots.slice(low, from, count, scratch),
                Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public WideVector gather(int[] rows, int count, Scratch scratch) {
        return new WideVector(
                count,
                Slots.gather(high, rows, count, scratch),
                Slots.gather(low, rows, count, scratch),
                Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        return 8L * (high.length + low.length) + Slots.bytes(nulls);
    }
}
