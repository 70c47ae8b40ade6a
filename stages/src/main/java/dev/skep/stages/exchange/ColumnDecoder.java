package dev.skep.stages.exchange;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/// Reads what [ColumnEncoder] wrote. Strings stay in the buffer.
@SuppressWarnings("ByteBufferBackingArray") // Each buffer spans a whole array.
final class ColumnDecoder {
    private final ByteBuffer buffer;

    ColumnDecoder(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    }

    Vector read() {
        int size = buffer.getInt();
        boolean[] nulls = buffer.get() == 0 ? null : new boolean[size];
        for (int i = 0; nulls != null && i < size; i++) {
            nulls[i] = buffer.get() != 0;
        }
        return switch (buffer.get()) {
            case ColumnEncoder.LONGS -> readLongs(size).withNulls(nulls);
            case ColumnEncoder.DOUBLES -> {
                double[] values = new double[size];
                buffer.asDoubleBuffer().get(values);
                buffer.position(buffer.position() + Double.BYTES * size);
                yield new DoubleVector(size, values, nulls);
            }
            case ColumnEncoder.WIDE ->
                new WideVector(size, readLongs(size).values(), readLongs(size).values(), nulls);
            case ColumnEncoder.STRINGS -> {
                long[] lengths = readLongs(size).values();
                int[] offsets = offsets(buffer.position(), lengths);
                buffer.position(offsets[size]);
                yield new BytesVector(size, buffer.array(), offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case ColumnEncoder.DICTIONARY -> {
                // Operators keep dictionaries, which must not keep the whole block alive.
                FlatVector entries = VectorBuilder.copy(PrimitiveType.STRING, read(), Scratch.HEAP);
                long[] wide = readLongs(size).values();
                int[] codes = new int[size];
                for (int i = 0; i < size; i++) {
                    codes[i] = (int) wide[i];
                }
                yield new DictionaryVector(size, entries, codes);
            }
            case ColumnEncoder.ARRAYS -> {
                int[] offsets = offsets(0, readLongs(size).values());
                yield new ArrayVector(
                        size, read().flatten(Scratch.HEAP), offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case ColumnEncoder.STRUCTS -> {
                FlatVector[] fields = new FlatVector[buffer.getInt()];
                Arrays.setAll(fields, _ -> read().flatten(Scratch.HEAP));
                yield new StructVector(size, List.of(fields), nulls);
            }
            default -> throw new IllegalStateException("Not an encoded column");
        };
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
            values[i] = min + ((long) ColumnEncoder.WORDS.get(bytes, start + i * width) & mask);
        }
        buffer.position(start + width * size);
        return new LongVector(size, values, null, bits);
    }

    private static int[] offsets(int first, long[] lengths) {
        int[] offsets = new int[lengths.length + 1];
        offsets[0] = first;
        for (int i = 0; i < lengths.length; i++) {
            offsets[i + 1] = offsets[i] + (int) lengths[i];
        }
        return offsets;
    }
}
