package dev.skep.functions.string;

import dev.skep.core.text.Words;
import java.nio.charset.StandardCharsets;

/// A sequence of bytes to search for.
///
/// It tests eight places at a time for its first and last byte together, and compares the rest only where both match.
public final class Needle {
    private final byte[] bytes;
    private final long first;
    private final long last;

    public Needle(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
        first = bytes.length == 0 ? 0 : Words.repeat(bytes[0]);
        last = bytes.length == 0 ? 0 : Words.repeat(bytes[bytes.length - 1]);
    }

    public int length() {
        return bytes.length;
    }

    /// Whether it stands at `position`, where `data` has room for it.
    public boolean isAt(byte[] data, int position) {
        for (int i = 0; i < bytes.length; i++) {
            if (data[position + i] != bytes[i]) {
                return false;
            }
        }
        return true;
    }

    /// The first position at which it lies wholly between `from` and `to`, or -1.
    public int find(byte[] data, int from, int to) {
        int lastOffset = bytes.length - 1;
        int latest = to - bytes.length;
        int position = from;
        // A word may reach past `to`, into the next string, but not past the array.
        int latestWord = lastOffset < 0 ? -1 : Math.min(latest, data.length - lastOffset - Long.BYTES);
        for (; position <= latestWord; position += Long.BYTES) {
            long differences =
                    (Words.readLong(data, position) ^ first) | (Words.readLong(data, position + lastOffset) ^ last);
            for (long found = Words.matches(differences, 0); found != 0; found &= found - 1) {
                int candidate = position + (Long.numberOfTrailingZeros(found) >>> 3);
                if (candidate <= latest && isAt(data, candidate)) {
                    return candidate;
                }
            }
        }
        for (; position <= latest; position++) {
            if (isAt(data, position)) {
                return position;
            }
        }
        return -1;
    }
}
