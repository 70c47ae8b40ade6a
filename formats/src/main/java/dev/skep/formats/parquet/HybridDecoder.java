package dev.skep.formats.parquet;

import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import java.util.Arrays;

/// Decodes runs of one number mixed with runs of bit-packed ones, which is how levels and dictionary codes are kept.
final class HybridDecoder {
    private Cursor cursor = new Cursor(new byte[0], 0, 0);
    private int width;
    /// Values left in the current run.
    private int left;
    private boolean packed;
    private int repeated;
    /// Where the next packed value starts, in bits.
    private long bit;

    void start(byte[] bytes, int from, int to, int bitWidth) {
        Damage.unless(bitWidth >= 0 && bitWidth <= Integer.SIZE, "codes are wider than 32 bits");
        cursor = new Cursor(bytes, from, to);
        width = bitWidth;
        left = 0;
    }

    /// Starts on the oldest encoding of levels: one packed run with no header, whose bits come in the other order.
    void startHighBitFirst(byte[] bytes, int from, int count, int bitWidth) {
        long bits = (long) count * bitWidth;
        byte[] turned = new byte[(int) (bits / 8) + Pages.SLACK];
        for (long source = 0; source < bits; source++) {
            long target = source - source % bitWidth + (bitWidth - 1 - source % bitWidth);
            int value = bytes[from + (int) (source >>> 3)] >>> (7 - (source & 7)) & 1;
            turned[(int) (target >>> 3)] |= (byte) (value << (target & 7));
        }
        start(turned, 0, 0, bitWidth);
        packed = true;
        bit = 0;
        left = count;
    }

    /// Passes the next `count` values if they are one run of `value`.
    boolean skipRun(int value, int count) {
        if (left == 0 && count > 0) {
            nextRun();
        }
        boolean skipped = count == 0 || (!packed && repeated == value && left >= count);
        left -= skipped ? count : 0;
        return skipped;
    }

    void read(int[] out, int from, int count) {
        for (int at = from, end = from + count; at < end; ) {
            if (left == 0) {
                nextRun();
            }
            int taken = Math.min(left, end - at);
            if (packed) {
                unpack(out, at, at + taken);
            } else {
                Arrays.fill(out, at, at + taken, repeated);
            }
            left -= taken;
            at += taken;
        }
    }

    private void nextRun() {
        long header = cursor.unsigned();
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        packed = (header & 1) == 1;
        if (packed) {
            // Some writers leave out the padding of the last group of eight.
            long bytes = Math.min(length * width, cursor.end - cursor.position);
            bit = 8L * cursor.take(bytes);
            left = (int) Math.min(width == 0 ? 8 * length : 8 * bytes / width, Integer.MAX_VALUE);
        } else {
            repeated = (int) (Words.readLong(cursor.bytes, cursor.take((width + 7) / 8)) & ((1L << width) - 1));
            left = (int) length;
        }
    }

    private void unpack(int[] out, int from, int to) {
        int at = from;
        while (at < to && (bit & 7) != 0) {
            out[at++] = unpackOne();
        }
        int groups = (to - at) >>> 3;
        int position = (int) (bit >>> 3);
        if (width <= 8) {
            unpackNarrow(cursor.bytes, position, width, out, at, groups);
        } else if (width <= 16) {
            unpackMedium(cursor.bytes, position, width, out, at, groups);
        } else {
            groups = 0;
        }
        bit += 8L * groups * width;
        for (at += 8 * groups; at < to; at++) {
            out[at] = unpackOne();
        }
    }

    private int unpackOne() {
        long word = Words.readLong(cursor.bytes, (int) (bit >>> 3)) >>> (bit & 7);
        bit += width;
        return (int) (word & ((1L << width) - 1));
    }

    /// Eight values lie in one word.
    private static void unpackNarrow(byte[] bytes, int from, int width, int[] out, int at, int groups) {
        for (int group = 0; group < groups; group++) {
            long word = Words.readLong(bytes, from + group * width);
            unpackFour(word, width, out, at + 8 * group);
            unpackFour(word >>> 4 * width, width, out, at + 8 * group + 4);
        }
    }

    /// Four values lie in one word, and the second four may start in the middle of a byte.
    private static void unpackMedium(byte[] bytes, int from, int width, int[] out, int at, int groups) {
        for (int group = 0; group < groups; group++) {
            int position = from + group * width;
            unpackFour(Words.readLong(bytes, position), width, out, at + 8 * group);
            unpackFour(
                    Words.readLong(bytes, position + (width >> 1)) >>> (4 * width & 7), width, out, at + 8 * group + 4);
        }
    }

    private static void unpackFour(long word, int width, int[] out, int at) {
        int mask = (1 << width) - 1;
        out[at] = (int) word & mask;
        out[at + 1] = (int) (word >>> width) & mask;
        out[at + 2] = (int) (word >>> 2 * width) & mask;
        out[at + 3] = (int) (word >>> 3 * width) & mask;
    }
}
