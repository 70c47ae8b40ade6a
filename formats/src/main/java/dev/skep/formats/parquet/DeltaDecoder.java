package dev.skep.formats.parquet;

import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;

/// Decodes DELTA_BINARY_PACKED: a first integer, then blocks of differences, each block with its least difference
/// and, for each of its miniblocks, the width at which what remains of them is packed.
final class DeltaDecoder implements ValueDecoder {
    private final Cursor cursor;
    private final int miniblocksPerBlock;
    private final int miniblockSize;
    private long left;
    private long previous;
    private boolean atFirst = true;
    private long leastDelta;
    private int nextWidthAt;
    private int miniblocksLeft;
    private int width;
    private int leftInMiniblock;
    private long bit;

    DeltaDecoder(byte[] bytes, int from, int to) {
        cursor = new Cursor(bytes, from, to);
        long blockSize = cursor.unsigned();
        long miniblocks = cursor.unsigned();
        left = cursor.unsigned();
        previous = cursor.zigzag();
        Damage.unless(
                miniblocks > 0 && blockSize >= miniblocks && blockSize <= Integer.MAX_VALUE && left >= 0,
                "the header of delta-encoded values is unsound");
        miniblocksPerBlock = (int) miniblocks;
        miniblockSize = (int) (blockSize / miniblocks);
    }

    /// Where the integers that start at `from` end.
    static int end(byte[] bytes, int from, int to) {
        DeltaDecoder integers = new DeltaDecoder(bytes, from, to);
        for (long deltas = integers.left - 1; deltas > 0; deltas -= integers.miniblockSize) {
            integers.nextMiniblock(deltas);
        }
        return integers.cursor.position;
    }

    @Override
    public void read(int count, StoredValues out) {
        int at = out.add(count);
        long[] values = out.longs;
        read(values, at, count);
        if (out.width == Integer.BYTES) {
            for (int i = at; i < at + count; i++) {
                values[i] = (int) values[i];
            }
        }
    }

    /// Sums wrap around at 64 bits, so a caller that wants 32 must drop the rest.
    void read(long[] out, int from, int count) {
        Damage.unless(count <= left, "a page ends before its values do");
        int at = from;
        if (atFirst && count > 0) {
            out[at++] = previous;
            atFirst = false;
            left--;
        }
        while (at < from + count) {
            if (leftInMiniblock == 0) {
                nextMiniblock(left);
            }
            int taken = Math.min(leftInMiniblock, from + count - at);
            addUp(out, at, at + taken);
            at += taken;
            left -= taken;
            leftInMiniblock -= taken;
        }
    }

    private void nextMiniblock(long deltasLeft) {
        if (miniblocksLeft == 0) {
            leastDelta = cursor.zigzag();
            nextWidthAt = cursor.take(miniblocksPerBlock);
            miniblocksLeft = miniblocksPerBlock;
        }
        miniblocksLeft--;
        width = cursor.bytes[nextWidthAt++];
        Damage.unless(width >= 0 && width <= Long.SIZE, "differences are wider than 64 bits");
        // The last miniblock should be padded to full size, but need not be at the end of its page.
        long needed = Math.ceilDiv(Math.min(deltasLeft, miniblockSize) * width, 8);
        long padded = Math.min((long) miniblockSize * width / 8, cursor.end - cursor.position);
        bit = 8L * cursor.take(Math.max(needed, padded));
        leftInMiniblock = miniblockSize;
    }

    private void addUp(long[] out, int from, int to) {
        byte[] bytes = cursor.bytes;
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long value = previous;
        long position = bit;
        for (int i = from; i < to; i++, position += width) {
            int index = (int) (position >>> 3);
            long word = Words.readLong(bytes, index) >>> (position & 7);
            if (width > Long.SIZE - 8) {
                word |= (long) bytes[index + Long.BYTES] << 1 << (63 - (position & 7));
            }
            value += leastDelta + (word & mask);
            out[i] = value;
        }
        previous = value;
        bit = position;
    }
}
