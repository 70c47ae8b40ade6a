package dev.skep.formats.parquet;

import dev.skep.formats.Damage;
/// A position in a page, for the numbers of variable length that several encodings start their runs with.

final class Cursor {
    final byte[] bytes;
    final int end;
    int position;

    Cursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.position = from;
        this.end = to;
    }

    /// Passes `count` bytes and returns where they start.
    int take(long count) {
        Damage.unless(count >= 0 && count <= end - position, "a page ends before its values do");
        int start = position;
        position += (int) count;
        return start;
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    long zigzag() {
        long value = unsigned();
        return value >>> 1 ^ -(value & 1);
    }
}
