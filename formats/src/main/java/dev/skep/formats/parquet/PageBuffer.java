package dev.skep.formats.parquet;

import dev.skep.core.text.Words;
import java.util.Arrays;

/// Bytes on their way into a page, with the encodings that write them.
final class PageBuffer {
    private static final int GROUP = 8;

    /// So that a packed run's header is one byte.
    private static final int MOST_GROUPS = 63;

    private static final int SHORTEST_RUN = 16;

    byte[] bytes = new byte[64];
    int size;

    /// Makes room for `count` more bytes, and a word beyond them.
    void reserve(long count) {
        long needed = size + count + Long.BYTES;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, StoredValues.grownLength(needed));
        }
    }

    /// The lowest `width` bytes of `word`, lowest first.
    void writeWord(long word, int width) {
        reserve(width);
        Words.writeLong(bytes, size, word);
        size += width;
    }

    void writeWords(long[] words, int count, int width) {
        reserve((long) count * width);
        for (int i = 0; i < count; i++) {
            Words.writeLong(bytes, size + i * width, words[i]);
        }
        size += count * width;
    }

    void write(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    /// A byte array in the plain encoding.
    void writeText(byte[] source, int from, int to) {
        writeWord(to - from, Integer.BYTES);
        write(source, from, to - from);
    }

    /// The hybrid of runs and packed bits.
    void writeHybrid(int[] values, int count, int bits) {
        int next = 0;
        while (next < count) {
            if (startsRun(values, next, count)) {
                int end = next + SHORTEST_RUN;
                while (end < count && values[end] == values[next]) {
                    end++;
                }
                writeRun(values[next], end - next, bits);
                next = end;
            } else {
                int groups = 1;
                while (groups < MOST_GROUPS
                        && next + groups * GROUP < count
                        && !startsRun(values, next + groups * GROUP, count)) {
                    groups++;
                }
                writePacked(values, next, Math.min(count, next + groups * GROUP), groups, bits);
                next += groups * GROUP;
            }
        }
    }

    void writeRun(int value, int length, int bits) {
        long header = 2L * length;
        for (; header >= 0x80; header >>>= 7) {
            writeWord(header | 0x80, 1);
        }
        writeWord(header, 1);
        writeWord(value, Math.ceilDiv(bits, Byte.SIZE));
    }

    private static boolean startsRun(int[] values, int from, int count) {
        int last = from + SHORTEST_RUN - 1;
        return last < count
                && values[from] == values[last]
                && Arrays.equals(values, from, last, values, from + 1, last + 1);
    }

    private void writePacked(int[] values, int from, int to, int groups, int bits) {
        writeWord(2L * groups + 1, 1);
        reserve((long) groups * bits);
        int end = size + groups * bits;
        int at = size;
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << pendingBits;
            pendingBits += bits;
            if (pendingBits >= Integer.SIZE) {
                Words.writeLong(bytes, at, pending);
                at += Integer.BYTES;
                pending >>>= Integer.SIZE;
                pendingBits -= Integer.SIZE;
            }
        }
        Words.writeLong(bytes, at, pending);
        Arrays.fill(bytes, Math.min(end, at + Long.BYTES), end, (byte) 0);
        size = end;
    }
}
