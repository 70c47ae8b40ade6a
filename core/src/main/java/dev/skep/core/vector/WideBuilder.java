package dev.skep.core.vector;

import java.util.Arrays;

/// Builds a [WideVector], or a [LongVector] from decimals that all fit one.
public final class WideBuilder extends VectorBuilder {
    private final boolean decimal;
    private long[] high = {};
    private long[] low = {};
    private boolean anyWide;

    public WideBuilder(boolean decimal) {
        this.decimal = decimal;
    }

    public void appendWide(long highWord, long lowWord) {
        reserve(1);
        anyWide |= highWord != lowWord >> 63;
        high[size] = highWord;
        low[size++] = lowWord;
    }

    @Override
    public FlatVector build() {
        return decimal && !anyWide ? new LongVector(size, low, nulls()) : new WideVector(size, high, low, nulls());
    }

    @Override
    void resize(int slots) {
        high = Arrays.copyOf(high, slots);
        low = Arrays.copyOf(low, slots);
    }

    @Override
    void appendFiller() {
        appendWide(0, 0);
    }

    @Override
    void appendValue(FlatVector source, int row) {
        appendWide(Ordering.high(source, row), Ordering.low(source, row));
    }

    @Override
    void copyValues(FlatVector source, int from, int count) {
        if (source instanceof WideVector wide) {
            System.arraycopy(wide.high(), from, high, size, count);
            System.arraycopy(wide.low(), from, low, size, count);
            for (int i = size; i < size + count && !anyWide; i++) {
                anyWide = high[i] != low[i] >> 63;
            }
            return;
        }
        System.arraycopy(((LongVector) source).values(), from, low, size, count);
        for (int i = size; i < size + count; i++) {
            high[i] = low[i] >> 63;
        }
    }
}
