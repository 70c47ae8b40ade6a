package dev.skep.engine.spill;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StringDictionary;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import dev.skep.engine.pipeline.Page;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// Writes pages as bytes, for the disk and the network. Each vector is its size, its NULL mask, a tag and its arrays.
/// Integers become offsets from their least, in as few bytes as the greatest needs. For one thread.
///
/// The bytes depend on the values alone, never on how they were stored, so a task that runs again repeats them.
@SuppressWarnings("ByteBufferBackingArray") // The buffer spans a whole array.
public final class PageEncoder {
    static final byte LONGS = 0;
    static final byte DOUBLES = 1;
    static final byte WIDE = 2;
    static final byte STRINGS = 3;
    static final byte DICTIONARY = 4;
    static final byte ARRAYS = 5;
    static final byte STRUCTS = 6;

    private final boolean findsDictionaries;
    private ByteBuffer buffer = ByteBuffer.allocate(0).order(ByteOrder.LITTLE_ENDIAN);
    private long decodedBytes;

    private PageEncoder(boolean findsDictionaries) {
        this.findsDictionaries = findsDictionaries;
    }

    /// Its pages come back flat.
    public static PageEncoder plain() {
        return new PageEncoder(false);
    }

    /// Also hashes strings, to write repetitive ones as a dictionary.
    public static PageEncoder withDictionaries() {
        return new PageEncoder(true);
    }

    /// The result is valid until the next call.
    public ByteBuffer encode(Page page) {
        buffer.clear();
        decodedBytes = 0;
        room(page.retainedBytes() + 256).putInt(page.size()).putInt(page.columns().length);
        for (Vector column : page.columns()) {
            write(column.flatten(Scratch.HEAP));
        }
        // The spare word lets the last value be read as a whole one.
        return room(Long.BYTES).putLong(0).flip();
    }

    /// About what the last page takes in memory once it is decoded.
    public long decodedBytes() {
        return decodedBytes;
    }

    private void write(FlatVector vector) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        room(16L + size).putInt(size).put((byte) (nulls == null ? 0 : 1));
        for (int i = 0; nulls != null && i < size; i++) {
            buffer.put((byte) (nulls[i] ? 1 : 0));
        }
        decodedBytes += nulls == null ? 0 : size;
        switch (vector) {
            case LongVector longs -> {
                buffer.put(LONGS);
                writeLongs(longs.values(), size, nulls);
            }
            case DoubleVector doubles -> {
                buffer.put(DOUBLES);
                writeDoubles(doubles.values(), size, nulls);
            }
            case WideVector wide -> {
                buffer.put(WIDE);
                writeLongs(wide.high(), size, nulls);
                writeLongs(wide.low(), size, nulls);
            }
            case BytesVector strings -> {
                if (findsDictionaries
                        && StringDictionary.encodeIfRepetitive(strings) instanceof DictionaryVector coded) {
                    buffer.put(DICTIONARY);
                    writeDictionary(coded);
                } else {
                    buffer.put(STRINGS);
                    writeStrings(strings);
                }
            }
            case ArrayVector arrays -> {
                buffer.put(ARRAYS);
                writeArrays(arrays);
            }
            case StructVector structs -> {
                buffer.put(STRUCTS).putInt(structs.fields().size());
                structs.fields().forEach(this::write);
            }
        }
    }

    private void writeLongs(long[] values, int size, boolean @Nullable [] nulls) {
        LongRange found = LongRange.of(new LongVector(size, values, nulls));
        long min = found.isEmpty() ? 0 : found.min();
        long max = found.isEmpty() ? 0 : found.max();
        int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(max - min), Byte.SIZE);
        room(3L * Long.BYTES + 2 + (long) width * size)
                .putLong(min)
                .put((byte) Math.max(LongVector.bitsOf(min), LongVector.bitsOf(max)))
                .put((byte) width);
        byte[] bytes = buffer.array();
        int start = buffer.position();
        // Each value is stored as a whole word, whose upper bytes the next one overwrites.
        for (int i = 0; i < size && width > 0; i++) {
            Words.writeLong(bytes, start + i * width, nulls != null && nulls[i] ? 0 : values[i] - min);
        }
        buffer.position(start + width * size);
        decodedBytes += (long) Long.BYTES * size;
    }

    private void writeDoubles(double[] values, int size, boolean @Nullable [] nulls) {
        room((long) Double.BYTES * size).asDoubleBuffer().put(values, 0, size);
        int start = buffer.position();
        for (int i = 0; nulls != null && i < size; i++) {
            if (nulls[i]) {
                buffer.putDouble(start + i * Double.BYTES, 0);
            }
        }
        buffer.position(start + Double.BYTES * size);
        decodedBytes += (long) Double.BYTES * size;
    }

    private void writeDictionary(DictionaryVector coded) {
        write(coded.dictionary());
        long[] codes = new long[coded.size()];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = coded.codes()[i];
        }
        writeLongs(codes, codes.length, null);
    }

    private void writeStrings(BytesVector strings) {
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        boolean[] nulls = strings.nulls();
        int total = writeLengths(starts, ends, strings.size(), nulls);
        room(total);
        // Strings that lie end to end are copied in one go.
        int from = 0;
        int to = 0;
        for (int i = 0; i < strings.size(); i++) {
            if (nulls == null || !nulls[i]) {
                if (starts[i] != to) {
                    buffer.put(strings.data(), from, to - from);
                    from = starts[i];
                }
                to = ends[i];
            }
        }
        buffer.put(strings.data(), from, to - from);
        decodedBytes += total;
    }

    private void writeArrays(ArrayVector arrays) {
        int[] rows = new int[writeLengths(arrays.starts(), arrays.ends(), arrays.size(), arrays.nulls())];
        for (int i = 0, row = 0; i < arrays.size(); i++) {
            for (int element = arrays.starts()[i]; element < arrays.ends()[i] && !arrays.isNull(i); element++) {
                rows[row++] = element;
            }
        }
        write(arrays.elements().gather(rows, rows.length, Scratch.HEAP));
    }

    /// Returns their total.
    private int writeLengths(int[] starts, int[] ends, int size, boolean @Nullable [] nulls) {
        long[] lengths = new long[size];
        long total = 0;
        for (int i = 0; i < size; i++) {
            lengths[i] = nulls != null && nulls[i] ? 0 : ends[i] - starts[i];
            total += lengths[i];
        }
        writeLongs(lengths, size, null);
        return Math.toIntExact(total);
    }

    private ByteBuffer room(long bytes) {
        if (buffer.remaining() < bytes) {
            long capacity = buffer.position() + Math.max(bytes, buffer.position() / 2);
            buffer = ByteBuffer.allocate(Math.toIntExact(capacity))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
