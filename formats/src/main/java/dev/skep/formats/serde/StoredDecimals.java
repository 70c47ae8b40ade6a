package dev.skep.formats.serde;

import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.formats.Damage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

/// Decimals as LazyBinarySerDe and Avro keep them: the unscaled value in two's complement, the highest byte first.
public final class StoredDecimals {
    /// Far more than any decimal has. The bounds keep damaged numbers from costing time.
    private static final int MOST_BYTES = 256;

    private static final int LARGEST_SCALE = 1024;

    private static final long[] POWERS_OF_TEN = new long[DecimalType.MAX_LONG_PRECISION + 1];

    static {
        Arrays.setAll(POWERS_OF_TEN, exponent -> Math.powExact(10L, exponent));
    }

    private StoredDecimals() {}

    /// Appends the next `length` bytes, rounded to the type's scale, or NULL if the value is too large for it.
    public static void append(DecimalType type, ByteCursor in, long length, long scale, VectorBuilder out) {
        byte[] data = in.data();
        int from = in.take(length);
        long places = type.scale() - scale;
        if (length > 0 && length <= Long.BYTES && places >= 0 && places < POWERS_OF_TEN.length) {
            long value = data[from];
            for (int i = from + 1; i < in.position(); i++) {
                value = value << 8 | (data[i] & 0xFF);
            }
            long digits = Math.min(type.precision(), DecimalType.MAX_LONG_PRECISION) - places;
            if (digits >= 0 && value < POWERS_OF_TEN[(int) digits] && value > -POWERS_OF_TEN[(int) digits]) {
                value *= POWERS_OF_TEN[(int) places];
                append(value >> 63, value, out);
                return;
            }
        }
        Damage.unless(
                length <= MOST_BYTES && scale <= LARGEST_SCALE && scale >= -LARGEST_SCALE, "a decimal is too long");
        BigInteger stored = length == 0 ? BigInteger.ZERO : new BigInteger(data, from, (int) length);
        BigDecimal rounded = new BigDecimal(stored, (int) scale).setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            out.appendNull();
        } else {
            BigInteger unscaled = rounded.unscaledValue();
            append(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), out);
        }
    }

    /// The fewest bytes that hold a value.
    public static int length(FlatVector vector, int row) {
        long sign = Ordering.high(vector, row) >> 63;
        long high = Ordering.high(vector, row) ^ sign;
        int zeros = high != 0
                ? Long.numberOfLeadingZeros(high)
                : Long.SIZE + Long.numberOfLeadingZeros(Ordering.low(vector, row) ^ sign);
        return (2 * Long.SIZE - zeros) / 8 + 1;
    }

    /// @param length at least the value's [#length]
    public static void write(FlatVector vector, int row, int length, BytesBuilder out) {
        long high = Ordering.high(vector, row);
        for (int i = 2 * Long.BYTES; i < length; i++) {
            out.write((int) (high >> 63));
        }
        if (length > Long.BYTES) {
            Integers.writeFixed(high, Math.min(length - Long.BYTES, Long.BYTES), out);
        }
        Integers.writeFixed(Ordering.low(vector, row), Math.min(length, Long.BYTES), out);
    }

    private static void append(long high, long low, VectorBuilder out) {
        if (out instanceof LongBuilder longs) {
            longs.appendLong(low);
        } else {
            ((WideBuilder) out).appendWide(high, low);
        }
    }
}
