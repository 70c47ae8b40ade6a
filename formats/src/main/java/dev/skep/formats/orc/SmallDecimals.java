package dev.skep.formats.orc;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.LongVector;
import org.jspecify.annotations.Nullable;

/// Decimals whose digits are stored in one byte, as rates and quantities are. That byte and the scale make a code into
/// a dictionary of all such values, so that no arithmetic is done for a row.
final class SmallDecimals {
    private static final int DIGIT_BITS = 7;

    /// One byte holds the numbers from -64 to 63.
    private static final int MOST_DIGITS = 2;

    private final int scale;
    private @Nullable LongVector entries;
    private @Nullable LongVector entriesWithNull;

    private SmallDecimals(int scale) {
        this.scale = scale;
    }

    /// Null unless all such values fit both `type` and a `long`.
    static @Nullable SmallDecimals of(DecimalType type) {
        return type.scale() + MOST_DIGITS <= Math.min(type.precision(), DecimalType.MAX_LONG_PRECISION)
                ? new SmallDecimals(type.scale())
                : null;
    }

    /// @param scales none is negative or greater than the type's
    static void encode(byte[] digits, byte[] scales, int count, int[] codes, int at) {
        for (int i = 0; i < count; i++) {
            codes[at + i] = scales[i] << DIGIT_BITS | digits[i];
        }
    }

    /// @param codes those of the rows that are not NULL, at its front
    DictionaryVector toVector(int[] codes, int count, Nulls nulls) {
        LongVector values = entries();
        if (nulls.count() == 0) {
            return new DictionaryVector(count, values, codes);
        }
        if (entriesWithNull == null) {
            boolean[] mask = new boolean[values.size() + 1];
            mask[values.size()] = true;
            entriesWithNull = new LongVector(mask.length, values.values(), mask, values.bits());
        }
        nulls.spread(codes, count, values.size());
        return new DictionaryVector(count, entriesWithNull, codes);
    }

    void decode(int[] codes, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = entries().values()[codes[i]];
        }
    }

    private LongVector entries() {
        if (entries == null) {
            int size = (scale + 1) << DIGIT_BITS;
            // The spare slot lies under NULL.
            long[] values = new long[size + 1];
            for (int code = size - 1; code >= 0; code--) {
                int stored = code & ((1 << DIGIT_BITS) - 1);
                values[code] = code >> DIGIT_BITS == scale
                        ? (stored >>> 1) ^ -(stored & 1)
                        : 10 * values[code + (1 << DIGIT_BITS)];
            }
            entries = new LongVector(size, values, null, new LongVector(size, values, null).measureBits());
        }
        return entries;
    }
}
