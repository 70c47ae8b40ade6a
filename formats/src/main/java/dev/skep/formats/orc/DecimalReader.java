package dev.skep.formats.orc;

import dev.skep.core.type.DecimalType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/// Reads decimals as `type`. Each value is stored with a scale of its own, as most writers drop trailing zeros.
/// One that does not fit is NULL.
final class DecimalReader extends StreamReader {
    /// Small enough for the digits and scales to stay in the processor's cache between passes.
    private static final int PIECE = 2048;

    /// Fewer values do not repay a dictionary.
    private static final int FEWEST_CODED = 512;

    /// Beyond this, a scale is damage.
    private static final int LARGEST_SCALE = 1000;

    private static final long[] POWER_HIGH = new long[DecimalType.MAX_PRECISION + 1];
    private static final long[] POWER_LOW = new long[DecimalType.MAX_PRECISION + 1];

    static {
        for (int i = 0; i < POWER_LOW.length; i++) {
            BigInteger power = BigInteger.TEN.pow(i);
            POWER_HIGH[i] = power.shiftRight(Long.SIZE).longValue();
            POWER_LOW[i] = power.longValue();
        }
    }

    private final DecimalDecoder digits;
    private final IntegerDecoder scaleDecoder;
    private final DecimalType type;
    private final @Nullable SmallDecimals small;
    private long[] shifted = {};

    /// The results of the call under way. Only `low` exists until a value needs more.
    private long[] low = {};

    private long @Nullable [] high;
    private long @Nullable [] misfits;

    DecimalReader(Stripe stripe, int column, DecimalType type) {
        super(stripe, column);
        this.digits = new DecimalDecoder(stripe.stream(column, Kind.DATA));
        this.scaleDecoder = stripe.integers(column, Kind.SECONDARY, true);
        this.type = type;
        this.small = SmallDecimals.of(type);
    }

    @Override
    Vector readValues(int count, Nulls nulls) {
        int stored = count - nulls.count();
        byte[] smallScales = new byte[Math.min(stored, PIECE) + IntegerDecoder.SMALL_SLACK];
        int at = 0;
        int scalesRead = scaleDecoder.readSmall(smallScales, Math.min(stored, PIECE));
        int[] codes = {};
        if (small != null && stored >= FEWEST_CODED) {
            codes = scratch.ints(count);
            byte[] smallDigits = new byte[smallScales.length];
            while (scalesRead == Math.min(PIECE, stored - at)
                    && IntegerDecoder.allUpTo(type.scale(), smallScales, scalesRead)
                    && digits.readSingleBytes(smallDigits, scalesRead)) {
                SmallDecimals.encode(smallDigits, smallScales, scalesRead, codes, at);
                at += scalesRead;
                if (at == stored) {
                    Vector coded = small.toVector(codes, count, nulls);
                    return scratch == Scratch.HEAP ? coded.flatten(scratch) : coded;
                }
                scalesRead = scaleDecoder.readSmall(smallScales, Math.min(PIECE, stored - at));
            }
        }
        low = scratch.longs(count);
        high = null;
        misfits = null;
        if (small != null) {
            small.decode(codes, at, low);
        }
        long[] scales = new long[Math.min(stored, PIECE)];
        long[] pieceLow = new long[scales.length];
        while (at < stored) {
            int taken = Math.min(PIECE, stored - at);
            completeScales(smallScales, scalesRead, scales, taken);
            long[] pieceHigh = digits.read(pieceLow, taken);
            if (pieceHigh != null || high != null || !rescaleNarrow(pieceLow, scales, at, taken)) {
                rescaleWide(pieceHigh, pieceLow, scales, at, taken);
            }
            at += taken;
            scalesRead = scaleDecoder.readSmall(smallScales, Math.min(PIECE, stored - at));
        }
        nulls.spread(low, count);
        boolean[] mask = misfits == null ? nulls.mask() : withMisfits(nulls, misfits, count);
        if (high == null) {
            return new LongVector(count, low, mask);
        }
        nulls.spread(high, count);
        return new WideVector(count, high, low, mask).narrowed();
    }

    /// Widens the first `known` of `count` scales, and reads the others, which only the oldest writers made that large.
    private void completeScales(byte[] smallScales, int known, long[] scales, int count) {
        for (int i = 0; i < known; i++) {
            scales[i] = smallScales[i];
        }
        if (known < count) {
            long[] rest = new long[count - known];
            scaleDecoder.read(rest, rest.length);
            System.arraycopy(rest, 0, scales, known, rest.length);
        }
    }

    /// Brings a piece to the type's scale, and tells whether every result fits both the type and a `long`.
    private boolean rescaleNarrow(long[] values, long[] scales, int at, int count) {
        int scale = type.scale();
        long allShifts = 0;
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            allShifts |= scale - scales[i];
            magnitudes |= values[i] ^ (values[i] >> 63);
        }
        int mostDigits = DecimalType.MAX_LONG_PRECISION;
        if (allShifts < 0 || allShifts > mostDigits || magnitudes >= POWER_LOW[mostDigits - (int) allShifts]) {
            return false;
        }
        long[] out = low;
        if (allShifts == 0) {
            System.arraycopy(values, 0, out, at, count);
        } else if (allShifts <= 3) {
            System.arraycopy(shiftedALittle(values, scales, scale, count), 0, out, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                out[at + i] = values[i] * POWER_LOW[scale - (int) scales[i]];
            }
        }
        long greatest = POWER_LOW[Math.min(type.precision(), mostDigits)] - 1;
        long signs = 0;
        for (int i = at; i < at + count; i++) {
            signs |= (greatest - out[i]) | (greatest + out[i]);
        }
        return signs >= 0;
    }

    /// By at most three places, without a table of powers, so that the JIT vectorizes it.
    private long[] shiftedALittle(long[] values, long[] scales, int scale, int count) {
        if (shifted.length < count) {
            shifted = new long[count];
        }
        long[] out = shifted;
        for (int i = 0; i < count; i++) {
            long places = scale - scales[i];
            out[i] = values[i] * (1 + (9 & -(places & 1))) * (1 + (99 & -(places >> 1)));
        }
        return out;
    }

    private void rescaleWide(long @Nullable [] tops, long[] bottoms, long[] scales, int at, int count) {
        if (high == null) {
            high = new long[low.length];
            DecimalDecoder.extendSigns(high, low, 0, at);
        }
        long[] high = this.high;
        for (int i = 0; i < count; i++) {
            if (scales[i] < -LARGEST_SCALE || scales[i] > LARGEST_SCALE) {
                throw scaleDecoder.in.damaged("a decimal has a scale of " + scales[i]);
            }
            long bottom = bottoms[i];
            long top = tops == null ? bottom >> 63 : tops[i];
            int shift = type.scale() - (int) scales[i];
            if (shift >= 0 && shift <= type.precision() && hasAtMostDigits(top, bottom, type.precision() - shift)) {
                high[at + i] = Math.unsignedMultiplyHigh(bottom, POWER_LOW[shift])
                        + top * POWER_LOW[shift]
                        + bottom * POWER_HIGH[shift];
                low[at + i] = bottom * POWER_LOW[shift];
            } else {
                round(new BigDecimal(Values.toBigInteger(top, bottom), (int) scales[i]), high, at + i);
            }
        }
    }

    private static boolean hasAtMostDigits(long top, long bottom, int digits) {
        long magnitudeLow = top < 0 ? -bottom : bottom;
        long magnitudeHigh = top < 0 ? ~top + (bottom == 0 ? 1 : 0) : top;
        return magnitudeHigh == POWER_HIGH[digits]
                ? Long.compareUnsigned(magnitudeLow, POWER_LOW[digits]) < 0
                : Long.compareUnsigned(magnitudeHigh, POWER_HIGH[digits]) < 0;
    }

    private void round(BigDecimal value, long[] high, int at) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() <= type.precision()) {
            high[at] = rounded.unscaledValue().shiftRight(Long.SIZE).longValue();
            low[at] = rounded.unscaledValue().longValue();
        } else {
            if (misfits == null) {
                misfits = new long[low.length];
            }
            misfits[at] = 1;
            low[at] = 0;
        }
    }

    private static boolean[] withMisfits(Nulls nulls, long[] misfits, int count) {
        nulls.spread(misfits, count);
        boolean[] stored = nulls.mask();
        boolean[] mask = new boolean[count];
        for (int row = 0; row < count; row++) {
            mask[row] = misfits[row] != 0 || (stored != null && stored[row]);
        }
        return mask;
    }
}
