package dev.skep.formats.orc.write;

import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Words;
import dev.skep.formats.serde.Integers;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// The run-length encoding of integers, in its second version.
///
/// It makes long runs of whole bytes, which compress well and decode quickly, and leaves short repeats and outliers to
/// the codec.
final class IntegerEncoder extends StreamWriter {
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;
    private static final int DELTA = 3;
    private static final int LONGEST_RUN = 512;

    /// A repeat of twice this many values gets a run of its own.
    private static final int STEP = 16;

    /// Values are held back until there are this many, so that small batches make no short runs.
    private static final int PIECE = 4 * LONGEST_RUN;

    /// A base is a sign and a magnitude, and readers go wrong on those that need all eight bytes.
    private static final int MOST_BASE_BITS = 54;

    /// 1 if values are zigzag encoded, else 0.
    private final int zigzag;

    private long[] pending = {};
    private int count;

    IntegerEncoder(Kind kind, boolean signed, WriteOptions options) {
        super(kind, options);
        this.zigzag = signed ? 1 : 0;
    }

    void write(long[] values, int length) {
        for (int from = 0; from < length; ) {
            int taken = Math.min(length - from, PIECE - count);
            if (pending.length < count + taken) {
                pending = Arrays.copyOf(pending, Math.min(PIECE, 2 * (count + taken)));
            }
            System.arraycopy(values, from, pending, count, taken);
            from += taken;
            count += taken;
            if (count == PIECE) {
                endRun();
            }
        }
    }

    @Override
    void endRun() {
        long[] values = pending;
        int written = 0;
        for (int probe = 0; probe + STEP < count; ) {
            int start = probe;
            int end = probe + 1;
            if (values[probe] == values[probe + STEP]) {
                while (start > written && values[start - 1] == values[probe]) {
                    start--;
                }
                while (end < count && values[end] == values[probe]) {
                    end++;
                }
            }
            if (end - start >= 2 * STEP) {
                writeRuns(written, start);
                writeRuns(start, end);
                written = end;
            }
            probe = Math.max(end, probe + STEP);
        }
        writeRuns(written, count);
        count = 0;
    }

    @Override
    List<Long> placeInRun() {
        return List.of(0L);
    }

    @Override
    long retainedBytes() {
        return super.retainedBytes() + 8L * pending.length;
    }

    private void writeRuns(int from, int to) {
        for (int start = from; start < to; start += LONGEST_RUN) {
            writeRun(start, Math.min(to, start + LONGEST_RUN));
        }
    }

    /// Chooses the kind of run with the narrowest values. It overwrites them.
    private void writeRun(int from, int to) {
        LongRange range = LongRange.of(new LongVector(to, pending, null), from, to);
        int directWidth = width(stored(range.min()) | stored(range.max()));
        if (to - from < 4 || range.span() == Long.MAX_VALUE) {
            writeDirect(from, to, directWidth);
            return;
        }
        if (range.span() == 0) {
            writeDeltaHeader(0, from, to);
            return;
        }
        long steps = steps(from, to, range);
        int offsetWidth = width(range.span());
        if (steps >= 0 && Math.max(2, width(steps)) < Math.min(directWidth, offsetWidth)) {
            writeDeltas(from, to, Math.max(2, width(steps)));
        } else if (offsetWidth < directWidth && to - from >= STEP && LongVector.bitsOf(range.min()) <= MOST_BASE_BITS) {
            writeOffsets(from, to, range.min(), offsetWidth);
        } else {
            writeDirect(from, to, directWidth);
        }
    }

    /// The bits of all the distances between neighbours. Negative unless the values only rise or only fall.
    private long steps(int from, int to, LongRange range) {
        long[] values = pending;
        if (Math.abs(values[to - 1] - values[from]) != range.span()) {
            return -1;
        }
        long direction = values[to - 1] > values[from] ? 1 : -1;
        long steps = 0;
        for (int i = from + 1; i < to; i++) {
            steps |= (values[i] - values[i - 1]) * direction;
        }
        return steps;
    }

    private void writeDirect(int from, int to, int width) {
        long[] values = pending;
        for (int i = from; zigzag != 0 && i < to; i++) {
            values[i] = values[i] << 1 ^ values[i] >> 63;
        }
        writeHeader(DIRECT, widthCode(width), to - from);
        pack(from, to, width);
    }

    /// A patched run whose one patch, which readers expect, changes nothing.
    private void writeOffsets(int from, int to, long base, int width) {
        long[] values = pending;
        for (int i = from; i < to; i++) {
            values[i] -= base;
        }
        int baseBytes = LongVector.bitsOf(Math.abs(base)) / Byte.SIZE + 1;
        writeHeader(PATCHED_BASE, widthCode(width), to - from);
        plain.write((baseBytes - 1) << 5);
        plain.write(1);
        Integers.writeFixed(Math.abs(base) | (base < 0 ? 1L << Byte.SIZE * baseBytes - 1 : 0), baseBytes, plain);
        pack(from, to, width);
        plain.write(0);
    }

    private void writeDeltas(int from, int to, int width) {
        long[] values = pending;
        // The first step gives the direction, so it must not be 0.
        int first = from;
        while (values[first] == values[first + 1]) {
            first++;
        }
        writeRuns(from, first);
        if (to - first < 4) {
            writeRun(first, to);
            return;
        }
        long firstStep = Math.abs(values[first + 1] - values[first]);
        long differences = 0;
        for (int i = to - 1; i > first + 1; i--) {
            values[i] = Math.abs(values[i] - values[i - 1]);
            differences |= values[i] ^ firstStep;
        }
        writeDeltaHeader(differences == 0 ? 0 : widthCode(width), first, to);
        if (differences != 0) {
            pack(first + 2, to, width);
        }
    }

    /// @param widthCode 0 if every step is as the first
    private void writeDeltaHeader(int widthCode, int from, int to) {
        writeHeader(DELTA, widthCode, to - from);
        Integers.writeVarint(stored(pending[from]), plain);
        Integers.writeZigzag(pending[from + 1] - pending[from], plain);
    }

    private void writeHeader(int runKind, int widthCode, int length) {
        Integers.writeFixed(runKind << 14 | widthCode << 9 | (length - 1), Short.BYTES, plain);
    }

    /// The highest bit first.
    private void pack(int from, int to, int width) {
        long[] values = pending;
        int length = Math.ceilDiv((to - from) * width, Byte.SIZE);
        byte[] target = plain.room(length + Long.BYTES);
        int at = plain.position();
        int perWord = Long.SIZE / width;
        for (int start = from; start < to; start += perWord, at += perWord * width / Byte.SIZE) {
            long word = 0;
            int shift = Long.SIZE;
            for (int i = start; i < Math.min(to, start + perWord); i++) {
                shift -= width;
                word |= values[i] << shift;
            }
            Words.writeLong(target, at, Long.reverseBytes(word));
        }
        plain.moveTo(plain.position() + length);
    }

    private long stored(long value) {
        return value << zigzag ^ (value >> 63 & -zigzag);
    }

    /// 1, 2, 4 or whole bytes: the least of these that holds `bits`.
    private static int width(long bits) {
        int needed = Long.SIZE - Long.numberOfLeadingZeros(bits | 1);
        return needed <= 2 ? needed : needed <= 4 ? 4 : (needed + 7) & -8;
    }

    private static int widthCode(int width) {
        return width <= 24 ? width - 1 : 23 + width / Byte.SIZE;
    }
}
