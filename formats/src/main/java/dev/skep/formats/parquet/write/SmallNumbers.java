package dev.skep.formats.parquet.write;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.formats.serde.Integers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/// The levels or the dictionary codes of one page.
final class SmallNumbers {
    private static final int GROUP = 8;

    /// So that a packed run's header is one byte.
    private static final int MOST_GROUPS = 63;

    private static final int SHORTEST_RUN = 32;

    private int[] values = {};
    private int count;

    int[] values() {
        return values;
    }

    int count() {
        return count;
    }

    void add(int[] added, int length) {
        if (values.length - count < length) {
            values = Arrays.copyOf(values, Math.max(Math.addExact(count, length), 2 * count));
        }
        System.arraycopy(added, 0, values, count, length);
        count += length;
    }

    void clear() {
        count = 0;
    }

    static int bitsFor(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    /// After their length in bytes. Nothing is written for levels that can only be 0.
    void writeAsLevels(int greatest, BytesBuilder out) {
        if (greatest > 0) {
            int start = out.position();
            Integers.writeInt(0, out);
            writeHybrid(bitsFor(greatest), out);
            ByteBuffer.wrap(out.room(0))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(start, out.position() - start - Integer.BYTES);
        }
    }

    /// The hybrid of runs and packed bits.
    void writeHybrid(int bits, BytesBuilder out) {
        int next = 0;
        while (next < count) {
            if (startsRun(next)) {
                int differing = Arrays.mismatch(values, next, count - 1, values, next + 1, count);
                int length = differing < 0 ? count - next : differing + 1;
                Integers.writeVarint(2L * length, out);
                Words.writeLong(out.room(Long.BYTES), out.position(), values[next]);
                out.moveTo(out.position() + Math.ceilDiv(bits, Byte.SIZE));
                next += length;
            } else {
                int groups = 1;
                while (groups < MOST_GROUPS && next + groups * GROUP < count && !startsRun(next + groups * GROUP)) {
                    groups++;
                }
                out.write(2 * groups + 1);
                writePacked(next, Math.min(count, next + groups * GROUP), bits, out);
                next += groups * GROUP;
            }
        }
    }

    /// The lowest bit first, and padded to whole groups.
    void writePacked(int from, int to, int bits, BytesBuilder out) {
        int length = Math.ceilDiv(to - from, GROUP) * bits;
        byte[] target = out.room(length + Long.BYTES);
        int at = out.position();
        int end = at + length;
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << pendingBits;
            pendingBits += bits;
            if (pendingBits >= Integer.SIZE) {
                Words.writeLong(target, at, pending);
                at += Integer.BYTES;
                pending >>>= Integer.SIZE;
                pendingBits -= Integer.SIZE;
            }
        }
        Words.writeLong(target, at, pending);
        Arrays.fill(target, Math.min(end, at + Long.BYTES), end, (byte) 0);
        out.moveTo(end);
    }

    private boolean startsRun(int from) {
        int last = from + SHORTEST_RUN - 1;
        return last < count
                && ((values[from] ^ values[last])
                                | (values[from] ^ values[from + 10])
                                | (values[from] ^ values[from + 21]))
                        == 0
                && Arrays.equals(values, from, last, values, from + 1, last + 1);
    }
}
