package dev.skep.formats.serde;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;

/// Writes integers in the forms that [ByteCursor] reads.
public final class Integers {
    private Integers() {}

    /// The lowest `count` bytes of `value`, the highest of them first.
    public static void writeFixed(long value, int count, BytesBuilder out) {
        Words.writeLong(out.room(Long.BYTES), out.position(), Long.reverseBytes(value << -8 * count));
        out.moveTo(out.position() + count);
    }

    public static void writeInt(int value, BytesBuilder out) {
        writeFixed(value, Integer.BYTES, out);
    }

    public static void writeVLong(long value, BytesBuilder out) {
        if (value >= -112 && value <= Byte.MAX_VALUE) {
            out.write((int) value);
            return;
        }
        long magnitude = value < 0 ? ~value : value;
        int count = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / 8;
        out.write((value < 0 ? -120 : -112) - count);
        writeFixed(magnitude, count, out);
    }

    public static void writeZigzag(long value, BytesBuilder out) {
        writeVarint(value << 1 ^ value >> 63, out);
    }

    /// An unsigned number, seven bits to a byte, the lowest first.
    public static void writeVarint(long value, BytesBuilder out) {
        byte[] target = out.room(10);
        int position = out.position();
        long bits = value;
        for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
            target[position++] = (byte) (bits | 0x80);
        }
        target[position] = (byte) bits;
        out.moveTo(position + 1);
    }
}
