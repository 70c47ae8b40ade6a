package dev.skep.formats.text;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import java.nio.charset.StandardCharsets;

/// A separator of several bytes. Of two that overlap, the earlier counts.
final class LongSeparator implements FieldIndex.Mask {
    private final byte[] bytes;

    LongSeparator(String text) {
        this.bytes = text.getBytes(StandardCharsets.UTF_8);
    }

    int length() {
        return bytes.length;
    }

    @Override
    public void apply(FieldIndex block, byte[] data, int length, long[] ends) {
        int fieldStart = 0;
        for (int word = 0; word <= length >>> 6; word++) {
            for (long rest = ends[word]; rest != 0; rest &= rest - 1) {
                int position = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
                if (position >= fieldStart && isAt(data, position, length)) {
                    fieldStart = position + bytes.length;
                } else if (data[position] == bytes[0]) {
                    ends[word] &= ~(1L << position);
                }
            }
        }
    }

    void write(BytesBuilder out) {
        out.write(bytes, 0, bytes.length);
    }

    /// The first position from `from` on at which the separator lies, or `to`.
    int find(byte[] data, int from, int to) {
        int position = Words.indexOf(data, from, to, bytes[0]);
        while (position < to && !isAt(data, position, to)) {
            position = Words.indexOf(data, position + 1, to, bytes[0]);
        }
        return position;
    }

    private boolean isAt(byte[] data, int position, int limit) {
        int matched = 0;
        while (matched < bytes.length && position + matched < limit && data[position + matched] == bytes[matched]) {
            matched++;
        }
        return matched == bytes.length;
    }
}
