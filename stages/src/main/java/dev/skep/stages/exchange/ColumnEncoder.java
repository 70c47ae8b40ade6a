package dev.skep.stages.exchange;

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
import dev.skep.core.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes vectors as bytes: each is its size, its NULL mask, a tag and its arrays. Integers become offsets from their
/// least, in as few bytes as the greatest needs, and repetitive strings become a dictionary.
///
/// The bytes depend on the values alone, never on how they were stored, so a task that runs again repeats them.
final class ColumnEncoder {
    static final byte LONGS = 0;
    static final byte DOUBLES = 1;
    static final byte WIDE = 2;
    static final byte STRINGS = 3;
    static final byte DICTIONARY = 4;
    static final byte ARRAYS = 5;
    static final byte STRUCTS = 6;

    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteBuffer buffer = ByteBuffer.allocate(0).order(ByteOrder.LITTLE_ENDIAN);

    /// The result is valid until the next call.
    ByteBuffer encode(List<FlatVector> columns) {
        buffer.clear();
        columns.forEach(this::write);
        // The spare word lets the last value be read as a whole one.
        return room(Long.BYTES).putLong(0).flip();
    }

    private void write(FlatVector vector) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        room(16L + size).putInt(size).put((byte) (nulls == null ? 0 : 1));
        for (int i = 0; nulls != null && i < size; i++) {
            buffer.put((byte) (nulls[i] ? 1 : 0));
        }
        switch (vector) {
            case LongVector longs -> {
                buffer.put(LONGS);
                writeLongs(longs.values(), size, nulls);
            }
            case DoubleVector doubles -> {
                buffer.put(DOUBLES);
                room(8L * size);
                for (int i = 0; i < size; i++) {
                    buffer.putDouble(nulls != null && nulls[i] ? 0 : doubles.values()[i]);
                }
            }
            case WideVector wide -> {
                buffer.put(WIDE);
                writeLongs(wide.high(), size, nulls);
                writeLongs(wide.low(), size, nulls);
            }
            case BytesVector strings -> writeStrings(strings);
            case ArrayVector arrays -> {
                buffer.put(ARRAYS);
                int[] rows = new int[writeLengths(arrays.starts(), arrays.ends(), size, nulls)];
                for (int i = 0, row = 0; i < size; i++) {
                    for (int element = arrays.starts()[i]; element < arrays.ends()[i] && !arrays.isNull(i); element++) {
                        rows[row++] = element;
                    }
                }
                write(arrays.elements().gather(rows, rows.length, Scratch.HEAP));
            }
            case StructVector structs -> {
                buffer.put(STRUCTS).putInt(structs.fields().size());
                structs.fields().forEach(this::write);
            }
        }
    }

    private void writeStrings(BytesVector strings) {
        int size = strings.size();
        if (StringDictionary.encodeIfRepetitive(strings) instanceof DictionaryVector coded) {
            buffer.put(DICTIONARY);
            write(coded.dictionary());
            long[] codes = new long[size];
            for (int i = 0; i < size; i++) {
                codes[i] = coded.codes()[i];
            }
            writeLongs(codes, size, null);
            return;
        }
        buffer.put(STRINGS);
        room(writeLengths(strings.starts(), strings.ends(), size, strings.nulls()));
        for (int i = 0; i < size; i++) {
            if (!strings.isNull(i)) {
                buffer.put(strings.data(), strings.starts()[i], strings.length(i));
            }
        }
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
            WORDS.set(bytes, start + i * width, nulls != null && nulls[i] ? 0L : values[i] - min);
        }
        buffer.position(start + width * size);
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
