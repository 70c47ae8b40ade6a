package dev.skep.engine.spill;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import dev.skep.engine.pipeline.Page;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/// Reads what a [PageEncoder] wrote. The vectors own their arrays, so one that is kept does not keep the rest alive.
@SuppressWarnings("ByteBufferBackingArray") // The buffer spans a whole array.
public final class PageDecoder {
    private final ByteBuffer buffer;

    private PageDecoder(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static Page decode(ByteBuffer bytes) {
        PageDecoder decoder = new PageDecoder(bytes);
        int size = bytes.getInt();
        Vector[] columns = new Vector[bytes.getInt()];
        Arrays.setAll(columns, _ -> decoder.read());
        return new Page(size, columns);
    }

    private Vector read() {
        int size = buffer.getInt();
        boolean[] nulls = buffer.get() == 0 ? null : new boolean[size];
        for (int i = 0; nulls != null && i < size; i++) {
            nulls[i] = buffer.get() != 0;
        }
        return switch (buffer.get()) {
            case PageEncoder.LONGS -> readLongs(size).withNulls(nulls);
            case PageEncoder.DOUBLES -> {
                double[] values = new double[size];
                buffer.asDoubleBuffer().get(values);
                buffer.position(buffer.position() + Double.BYTES * size);
                yield new DoubleVector(size, values, nulls);
            }
            case PageEncoder.WIDE ->
                new WideVector(size, readLongs(size).values(), readLongs(size).values(), nulls);
            case PageEncoder.STRINGS -> {
                int[] offsets = readOffsets(size);
                byte[] data = new byte[offsets[size]];
                buffer.get(data);
                yield new BytesVector(size, data, offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case PageEncoder.DICTIONARY -> new DictionaryVector(size, readFlat(), readCodes(size));
            case PageEncoder.ARRAYS -> {
                int[] offsets = readOffsets(size);
                yield new ArrayVector(size, readFlat(), offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case PageEncoder.STRUCTS -> {
                FlatVector[] fields = new FlatVector[buffer.getInt()];
                Arrays.setAll(fields, _ -> readFlat());
                yield new StructVector(size, List.of(fields), nulls);
            }
            default -> throw new IllegalStateException("Not an encoded page");
        };
    }

    private FlatVector readFlat() {
        return read().flatten(Scratch.HEAP);
    }

    private LongVector readLongs(int size) {
        long min = buffer.getLong();
        int bits = buffer.get();
        int width = buffer.get();
        long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * width);
        byte[] bytes = buffer.array();
        int start = buffer.position();
        long[] values = new long[size];
        for (int i = 0; i < size; i++) {
            values[i] = min + (Words.readLong(bytes, start + i * width) & mask);
        }
        buffer.position(start + width * size);
        return new LongVector(size, values, null, bits);
    }

    private int[] readCodes(int size) {
        long[] wide = readLongs(size).values();
        int[] codes = new int[size];
        for (int i = 0; i < size; i++) {
            codes[i] = (int) wide[i];
        }
        return codes;
    }

    private int[] readOffsets(int size) {
        long[] lengths = readLongs(size).values();
        int[] offsets = new int[size + 1];
        for (int i = 0; i < size; i++) {
            offsets[i + 1] = offsets[i] + (int) lengths[i];
        }
        return offsets;
    }
}
