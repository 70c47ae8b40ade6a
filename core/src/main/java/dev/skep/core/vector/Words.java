package dev.skep.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Works on eight bytes at a time. The first byte is the lowest of the word.
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_SEVEN_BITS = 0x7F7F_7F7F_7F7F_7F7FL;

    private Words() {}

    public static long readLong(byte[] bytes, int position) {
        return (long) LONGS.get(bytes, position);
    }

    /// Fewer than eight bytes.
    public static long shortWord(byte[] bytes, int from, int to) {
        if (from + Long.BYTES <= bytes.length) {
            return (long) LONGS.get(bytes, from) & ((1L << 8 * (to - from)) - 1);
        }
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
            word = word << 8 | (bytes[i] & 0xFF);
        }
        return word;
    }

    public static int readInt(byte[] bytes, int position) {
        return (int) INTS.get(bytes, position);
    }

    public static void writeLong(byte[] bytes, int position, long word) {
        LONGS.set(bytes, position, word);
    }

    public static long repeat(int oneByte) {
        return (oneByte & 0xFFL) * 0x0101_0101_0101_0101L;
    }

    /// The top bit of exactly those bytes in which the two words agree.
    public static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | difference | LOW_SEVEN_BITS);
    }

    /// The top bit of the first byte that is less than `limit`, at most 128, and perhaps of later ones.
    public static long firstBelow(long word, int limit) {
        return (word - repeat(limit)) & ~word & ~LOW_SEVEN_BITS;
    }

    /// The first position from `from` on that holds `wanted`, or `to`.
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = repeat(wanted);
        int position = from;
        for (; position <= to - Long.BYTES; position += Long.BYTES) {
            long found = matches(readLong(bytes, position), pattern);
            if (found != 0) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (position < to && bytes[position] != wanted) {
            position++;
        }
        return position;
    }
}
