package dev.skep.formats.orc;

import dev.skep.core.vector.Words;
import org.jspecify.annotations.Nullable;

/// Decodes the digits of decimals: zigzag varints of up to 128 bits.
final class DecimalDecoder {
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    /// Multiplying by this gathers the top bit of each byte into the highest byte.
    private static final long GATHER = 0x0002_0408_1020_4081L;

    private static final int BLOCK = 64;
    private static final int LONGEST = 19;

    private final OrcStream in;

    DecimalDecoder(OrcStream in) {
        this.in = in;
    }

    /// Puts the low words of the next values in `low`, up to `to`. Returns the high words if any value needs them.
    long @Nullable [] read(long[] low, int to) {
        long[] high = null;
        for (int at = 0; at < to; ) {
            int start = at;
            at = readShort(low, at, to);
            decode(low, start, at);
            if (high != null) {
                extendSigns(high, low, start, at);
            }
            if (at < to) {
                long top = readLong(low, at);
                if (high == null && top != low[at] >> 63) {
                    high = new long[low.length];
                    extendSigns(high, low, 0, at);
                }
                if (high != null) {
                    high[at] = top;
                }
                at++;
            }
        }
        return high;
    }

    /// Copies the next `count` values as they are stored, if each is one byte. Otherwise it reads none.
    boolean readSingleBytes(byte[] out, int count) {
        in.request(count);
        if (in.limit - in.position < count) {
            return false;
        }
        System.arraycopy(in.bytes, in.position, out, 0, count);
        boolean single = IntegerDecoder.allUpTo(Byte.MAX_VALUE, out, count);
        in.position += single ? count : 0;
        return single;
    }

    static void extendSigns(long[] high, long[] low, int from, int to) {
        for (int i = from; i < to; i++) {
            high[i] = low[i] >> 63;
        }
    }

    /// Copies a word from the start of each value, until one has more than eight bytes. Finding all the ends in a block
    /// first spares each value from waiting for the length of the one before.
    private int readShort(long[] out, int at, int to) {
        while (at < to) {
            in.request(BLOCK);
            byte[] bytes = in.bytes;
            int block = in.position;
            long ends = beforeLongValue(lastBytes(bytes, block));
            for (int surplus = Long.bitCount(ends) - (to - at); surplus > 0; surplus--) {
                ends ^= Long.highestOneBit(ends);
            }
            if (ends == 0) {
                break;
            }
            in.advanceTo(block + Long.SIZE - Long.numberOfLeadingZeros(ends));
            int count = Long.bitCount(ends);
            long starts = ends << 1 | 1;
            for (int i = at; i < at + count; i++) {
                out[i] = Words.readLong(bytes, block + Long.numberOfTrailingZeros(starts));
                starts &= starts - 1;
            }
            at += count;
        }
        return at;
    }

    /// Those of `ends` that come before the first eight bytes in a row which end no value.
    private static long beforeLongValue(long ends) {
        long open = ~ends;
        open &= open >>> 1;
        open &= open >>> 2;
        open &= open >>> 4;
        return ends & (Long.lowestOneBit(open) - 1);
    }

    /// A loop of its own, which the JIT vectorizes.
    private static void decode(long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            long stops = ~values[i] & TOP_BITS;
            long stored = joinGroups(values[i] & (stops ^ (stops - 1)));
            values[i] = (stored >>> 1) ^ -(stored & 1);
        }
    }

    /// A bit for each byte of the block, set if the byte ends a value.
    private static long lastBytes(byte[] bytes, int block) {
        long ends = 0;
        for (int offset = 0; offset < BLOCK; offset += Long.BYTES) {
            ends |= (~Words.readLong(bytes, block + offset) & TOP_BITS) * GATHER >>> 56 << offset;
        }
        return ends;
    }

    /// The low seven bits of each byte, side by side.
    private static long joinGroups(long word) {
        word = word & 0x007F_007F_007F_007FL | (word & 0x7F00_7F00_7F00_7F00L) >>> 1;
        word = word & 0x0000_3FFF_0000_3FFFL | (word & 0x3FFF_0000_3FFF_0000L) >>> 2;
        return word & 0x0FFF_FFFFL | (word & 0x0FFF_FFFF_0000_0000L) >>> 4;
    }

    /// Reads one value of any length into `out[at]`, and returns its high word.
    private long readLong(long[] out, int at) {
        in.request(LONGEST);
        byte[] bytes = in.bytes;
        int position = in.position;
        long low = 0;
        long high = 0;
        for (int shift = 0; shift < 2 * Long.SIZE; shift += 7) {
            int group = bytes[position++];
            long bits = group & 0x7F;
            if (shift < Long.SIZE) {
                low |= bits << shift;
                high |= bits >>> 1 >>> (63 - shift);
            } else {
                high |= bits << (shift - Long.SIZE);
            }
            if (group >= 0) {
                in.advanceTo(position);
                long sign = -(low & 1);
                out[at] = (low >>> 1 | high << 63) ^ sign;
                return high >>> 1 ^ sign;
            }
        }
        throw in.damaged("a decimal has more than 38 digits");
    }
}
