package dev.skep.engine.spill;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.engine.pipeline.Page;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/// A page as bytes: each vector is a tag, its size, its NULL mask if it has one, and its arrays.
public final class PageCodec {
    private static final byte LONGS = 0;
    private static final byte DOUBLES = 1;
    private static final byte WIDE = 2;
    private static final byte BYTES = 3;
    private static final byte ARRAYS = 4;
    private static final byte STRUCTS = 5;

    private ByteBuffer buffer;

    private PageCodec(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static ByteBuffer encode(Page page) {
        PageCodec codec = new PageCodec(ByteBuffer.allocate(0));
        codec.room(page.retainedBytes() + 256).putInt(page.size()).putInt(page.columns().length);
        for (Vector column : page.columns()) {
            codec.write(column.flatten(Scratch.HEAP));
        }
        return codec.buffer.flip();
    }

    public static Page decode(ByteBuffer bytes) {
        PageCodec codec = new PageCodec(bytes);
        int size = bytes.getInt();
        Vector[] columns = new Vector[bytes.getInt()];
        Arrays.setAll(columns, _ -> codec.read());
        return new Page(size, columns);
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
                writeLongs(longs.values(), size);
            }
            case DoubleVector doubles -> {
                buffer.put(DOUBLES);
                span(8L * size).asDoubleBuffer().put(doubles.values(), 0, size);
            }
            case WideVector wide -> {
                buffer.put(WIDE);
                writeLongs(wide.high(), size);
                writeLongs(wide.low(), size);
            }
            case BytesVector strings -> {
                buffer.put(BYTES);
                room(writeLengths(strings.starts(), strings.ends(), size));
                for (int i = 0; i < size; i++) {
                    buffer.put(strings.data(), strings.starts()[i], strings.length(i));
                }
            }
            case ArrayVector arrays -> {
                buffer.put(ARRAYS);
                int[] rows = new int[writeLengths(arrays.starts(), arrays.ends(), size)];
                for (int i = 0, row = 0; i < size; i++) {
                    for (int element = arrays.starts()[i]; element < arrays.ends()[i]; element++) {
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

    private FlatVector read() {
        int size = buffer.getInt();
        boolean[] nulls = buffer.get() == 0 ? null : new boolean[size];
        for (int i = 0; nulls != null && i < size; i++) {
            nulls[i] = buffer.get() != 0;
        }
        return switch (buffer.get()) {
            case LONGS -> new LongVector(size, readLongs(size), nulls);
            case DOUBLES -> {
                double[] values = new double[size];
                span(8L * size).asDoubleBuffer().get(values);
                yield new DoubleVector(size, values, nulls);
            }
            case WIDE -> new WideVector(size, readLongs(size), readLongs(size), nulls);
            case BYTES -> {
                int[] offsets = readOffsets(size);
                byte[] data = new byte[offsets[size]];
                buffer.get(data);
                yield new BytesVector(size, data, offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case ARRAYS -> {
                int[] offsets = readOffsets(size);
                yield new ArrayVector(size, read(), offsets, Arrays.copyOfRange(offsets, 1, size + 1), nulls);
            }
            case STRUCTS ->
                new StructVector(
                        size,
                        IntStream.range(0, buffer.getInt())
                                .mapToObj(_ -> read())
                                .toList(),
                        nulls);
            default -> throw new IllegalStateException("Not an encoded page");
        };
    }

    private void writeLongs(long[] values, int size) {
        span(8L * size).asLongBuffer().put(values, 0, size);
    }

    private long[] readLongs(int size) {
        long[] values = new long[size];
        span(8L * size).asLongBuffer().get(values);
        return values;
    }

    /// Returns their total.
    private int writeLengths(int[] starts, int[] ends, int size) {
        room(4L * size);
        int total = 0;
        for (int i = 0; i < size; i++) {
            buffer.putInt(ends[i] - starts[i]);
            total = Math.addExact(total, ends[i] - starts[i]);
        }
        return total;
    }

    private int[] readOffsets(int size) {
        int[] offsets = new int[size + 1];
        for (int i = 0; i < size; i++) {
            offsets[i + 1] = offsets[i] + buffer.getInt();
        }
        return offsets;
    }

    /// Steps over the next `bytes` bytes, and returns a view of them.
    private ByteBuffer span(long bytes) {
        ByteBuffer view = room(bytes).slice().order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + (int) bytes);
        return view;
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
