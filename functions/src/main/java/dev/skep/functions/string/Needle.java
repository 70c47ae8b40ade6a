package dev.skep.functions.string;

import dev.skep.core.vector.Words;
import dev.skep.functions.row.Parts;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// A sequence of bytes to search for.
///
/// It tests eight places at a time for its first, middle and last byte together, and compares the rest only where all
/// three match.
public final class Needle {
    private final byte[] bytes;
    private final long first;
    private final long middle;
    private final long last;

    /// Up to eight leading bytes, and the part of a word that they fill.
    private final long head;

    private final long headMask;

    public Needle(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
        byte[] padded = Arrays.copyOf(bytes, bytes.length + Long.BYTES);
        first = Words.repeat(padded[0]);
        middle = Words.repeat(padded[bytes.length / 2]);
        last = Words.repeat(padded[Math.max(0, bytes.length - 1)]);
        head = Words.readLong(padded, 0);
        headMask = bytes.length >= Long.BYTES ? -1 : (1L << Byte.SIZE * bytes.length) - 1;
    }

    public int length() {
        return bytes.length;
    }

    /// Whether it stands at `position`, where `data` has room for it.
    public boolean isAt(byte[] data, int position) {
        if (position <= data.length - Long.BYTES) {
            boolean headMatches = (Words.readLong(data, position) & headMask) == head;
            if (bytes.length <= Long.BYTES || !headMatches) {
                return headMatches;
            }
        }
        return Arrays.equals(data, position, position + bytes.length, bytes, 0, bytes.length);
    }

    /// The first position at which it lies wholly between `from` and `to`, or -1.
    public int find(byte[] data, int from, int to) {
        int latest = to - bytes.length;
        int position = from;
        // A word may reach past `to`, into the next string, but not past the array.
        int latestWord = bytes.length == 0 ? -1 : Math.min(latest, data.length - bytes.length + 1 - Long.BYTES);
        for (; (position = nextCandidates(data, position, latestWord)) <= latestWord; position += Long.BYTES) {
            for (long found = candidates(data, position); found != 0; found &= found - 1) {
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

    /// For a needle of one byte: adds the parts before each of its places, and returns where the last part starts.
    int splitAtByte(byte[] data, int from, int to, Parts parts) {
        int start = from;
        for (int position = from; position < to; position += Long.BYTES) {
            int length = Math.min(to - position, Long.BYTES);
            long word = length == Long.BYTES ? Words.readLong(data, position) : Words.shortWord(data, position, to);
            long found = Words.matches(word, first) & (-1L >>> -(length << 3));
            for (; found != 0; found &= found - 1) {
                int place = position + (Long.numberOfTrailingZeros(found) >>> 3);
                parts.add(start, place);
                start = place + 1;
            }
        }
        return start;
    }

    /// The hot loop, kept free of calls and inner loops so that the JIT drops its bounds checks.
    private int nextCandidates(byte[] data, int from, int latestWord) {
        int position = from;
        while (position <= latestWord && candidates(data, position) == 0) {
            position += Long.BYTES;
        }
        return position;
    }

    private long candidates(byte[] data, int position) {
        long differences = (Words.readLong(data, position) ^ first)
                | (Words.readLong(data, position + (bytes.length >> 1)) ^ middle)
                | (Words.readLong(data, position + bytes.length - 1) ^ last);
        return Words.matches(differences, 0);
    }
}
