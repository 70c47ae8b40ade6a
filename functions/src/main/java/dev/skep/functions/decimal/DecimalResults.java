package dev.skep.functions.decimal;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.NullMask;
import org.jspecify.annotations.Nullable;

/// Collects the rows of a DECIMAL result in scratch memory. A value that does not fit the type becomes NULL.
public final class DecimalResults {
    private final int precision;
    private final int size;
    private final long[] high;
    private final long[] low;
    private final NullMask nulls;

    public DecimalResults(DecimalType type, int size, boolean @Nullable [] inherited, Scratch scratch) {
        this.precision = type.precision();
        this.size = size;
        this.high = scratch.longs(size);
        this.low = scratch.longs(size);
        this.nulls = new NullMask(inherited, size, scratch);
    }

    public void put(int row, Int128 value, boolean valid) {
        boolean fits = valid && value.fits(precision);
        high[row] = fits ? value.high() : 0;
        low[row] = fits ? value.low() : 0;
        if (!fits) {
            nulls.add(row);
        }
    }

    public FlatVector build() {
        return new WideVector(size, high, low, nulls.array()).narrowed();
    }
}
