package dev.skep.formats.parquet;

import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// Decodes values that lie one after another, lowest byte first.
final class PlainDecoder implements ValueDecoder {
    private final Cursor cursor;
    private long booleansRead;

    PlainDecoder(byte[] bytes, int from, int to) {
        this.cursor = new Cursor(bytes, from, to);
    }

    @Override
    public void read(int count, StoredValues out) {
        int from = cursor.take((long) count * out.width);
        switch (out.type) {
            case BOOLEAN -> readBooleans(count, out);
            case INT32 -> {
                int at = out.add(count);
                widen(cursor.bytes, from, out.longs, at, count);
            }
            case INT64 -> {
                int at = out.add(count);
                view(from).asLongBuffer().get(out.longs, at, count);
            }
            case FLOAT -> {
                int at = out.add(count);
                for (int i = 0; i < count; i++) {
                    out.doubles[at + i] = Float.intBitsToFloat(Words.readInt(cursor.bytes, from + Float.BYTES * i));
                }
            }
            case DOUBLE -> {
                int at = out.add(count);
                view(from).asDoubleBuffer().get(out.doubles, at, count);
            }
            case INT96, FIXED_LEN_BYTE_ARRAY -> readFixed(from, count, out);
            case BYTE_ARRAY -> readByteArrays(count, out);
        }
    }

    private ByteBuffer view(int from) {
        return ByteBuffer.wrap(cursor.bytes, from, cursor.end - from).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void widen(byte[] bytes, int from, long[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = Words.readInt(bytes, from + Integer.BYTES * i);
        }
    }

    private void readBooleans(int count, StoredValues out) {
        Damage.unless(booleansRead + count <= 8L * (cursor.end - cursor.position), "a page ends before its values do");
        int at = out.add(count);
        for (int i = 0; i < count; i++) {
            long bit = booleansRead + i;
            out.longs[at + i] = cursor.bytes[cursor.position + (int) (bit >>> 3)] >>> (bit & 7) & 1L;
        }
        booleansRead += count;
    }

    private void readFixed(int from, int count, StoredValues out) {
        int at = out.add(count);
        int width = out.width;
        int base = out.addData((long) count * width);
        System.arraycopy(cursor.bytes, from, out.data, base, count * width);
        int[] starts = out.starts;
        int[] ends = out.ends;
        for (int i = 0; i < count; i++) {
            starts[at + i] = base + i * width;
            ends[at + i] = base + i * width + width;
        }
    }

    /// Copies the values in one piece, with the lengths that lie between them.
    private void readByteArrays(int count, StoredValues out) {
        Damage.unless(count <= (cursor.end - cursor.position) / Integer.BYTES, "a page ends before its values do");
        int at = out.add(count);
        int[] starts = out.starts;
        int[] ends = out.ends;
        byte[] bytes = cursor.bytes;
        int from = cursor.position;
        int position = from;
        int signs = 0;
        for (int i = at; i < at + count; i++) {
            int length = Words.readInt(bytes, position);
            starts[i] = position + Integer.BYTES;
            position += Integer.BYTES + length;
            ends[i] = position;
            signs |= length | position;
        }
        cursor.take(signs < 0 ? -1 : position - from);
        int base = out.addData(position - from);
        System.arraycopy(bytes, from, out.data, base, position - from);
        for (int i = at; i < at + count; i++) {
            starts[i] += base - from;
            ends[i] += base - from;
        }
    }
}
