package dev.skep.formats.serde;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Reads numbers from a stretch of bytes. Reading past its end is a [Damage].
public final class ByteCursor {
    private final byte[] data;
    private int position;
    private int end;

    public ByteCursor(byte[] data, int from, int to) {
        this.data = data;
        this.position = from;
        this.end = to;
    }

    /// All that has been written to `bytes`.
    public static ByteCursor of(BytesBuilder bytes) {
        return new ByteCursor(bytes.room(0), 0, bytes.position());
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return position;
    }

    public int end() {
        return end;
    }

    public int remaining() {
        return end - position;
    }

    /// Turns to another stretch of the same bytes.
    public void moveTo(int from, int to) {
        position = from;
        end = to;
    }

    /// Passes over `count` bytes, and returns the position of the first.
    public int take(long count) {
        if (count < 0 || count > end - position) {
            throw new Damage("a value is longer than the record or block that holds it");
        }
        int start = position;
        position += (int) count;
        return start;
    }

    public byte readByte() {
        return data[take(1)];
    }

    /// The highest byte first.
    public int readInt() {
        return Integer.reverseBytes(Words.readInt(data, take(Integer.BYTES)));
    }

    /// The highest byte first.
    public long readLong() {
        return Long.reverseBytes(Words.readLong(data, take(Long.BYTES)));
    }

    /// Hadoop's variable-length integer: one byte from -112 up, or else a byte for sign and length, then the digits.
    public long readVLong() {
        byte first = readByte();
        if (first >= -112) {
            return first;
        }
        boolean negative = first < -120;
        long value = 0;
        for (int i = take((negative ? -120 : -112) - first); i < position; i++) {
            value = value << 8 | (data[i] & 0xFF);
        }
        return negative ? ~value : value;
    }

    /// Avro's variable-length integer: seven bits to a byte, the lowest first, after the sign.
    public long readZigzag() {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            bits |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return bits >>> 1 ^ -(bits & 1);
            }
        }
        throw new Damage("an integer has more than 64 bits");
    }

    /// All the remaining bytes, as UTF-8.
    public String readText() {
        int length = remaining();
        return new String(data, take(length), length, StandardCharsets.UTF_8);
    }

    public byte[] readAll() {
        return Arrays.copyOfRange(data, take(remaining()), end);
    }
}
