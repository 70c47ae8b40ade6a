package dev.skep.core.text;

import dev.skep.core.type.CharType;
import dev.skep.core.type.Type;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.Words;

/// Measures and cuts stretches of UTF-8 text. Starts and ends are positions in `bytes`.
public final class Texts {
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    private Texts() {}

    /// The first byte that is neither a space nor a control character, or `to`.
    public static int trimStart(byte[] bytes, int from, int to) {
        int position = from;
        while (position < to && (bytes[position] & 0xFF) <= ' ') {
            position++;
        }
        return position;
    }

    /// The end of the last byte that is neither a space nor a control character, or `from`.
    public static int trimEnd(byte[] bytes, int from, int to) {
        int position = to;
        while (position > from && (bytes[position - 1] & 0xFF) <= ' ') {
            position--;
        }
        return position;
    }

    /// The end of the first `count` characters, or `to` if there are no more than that.
    public static int endOfCharacters(byte[] bytes, int from, int to, int count) {
        if (to - from <= count) {
            return to;
        }
        int seen = 0;
        for (int i = from; i < to; i++) {
            if (startsCharacter(bytes[i]) && seen++ == count) {
                return i;
            }
        }
        return to;
    }

    /// Where the text ends as a value of `type`: CHAR and VARCHAR are cut to their length, and CHAR loses its padding.
    public static int endAs(Type type, byte[] bytes, int from, int to) {
        if (type instanceof CharType(int length)) {
            int end = endOfCharacters(bytes, from, to, length);
            while (end > from && bytes[end - 1] == ' ') {
                end--;
            }
            return end;
        }
        return type instanceof VarcharType(int length) ? endOfCharacters(bytes, from, to, length) : to;
    }

    public static int countCharacters(byte[] bytes, int from, int to) {
        int count = to - from;
        int position = from;
        for (; to - position >= Long.BYTES; position += Long.BYTES) {
            count -= continuations(Words.readLong(bytes, position));
        }
        return count - continuations(Words.shortWord(bytes, position, to));
    }

    public static boolean isAscii(byte[] bytes, int from, int to) {
        if (to - from < Long.BYTES) {
            return (Words.shortWord(bytes, from, to) & TOP_BITS) == 0;
        }
        long seen = Words.readLong(bytes, from) | Words.readLong(bytes, to - Long.BYTES);
        for (int position = from + Long.BYTES; position < to - Long.BYTES; position += Long.BYTES) {
            seen |= Words.readLong(bytes, position);
        }
        return (seen & TOP_BITS) == 0;
    }

    /// How many of eight bytes continue a character.
    private static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & TOP_BITS);
    }

    private static boolean startsCharacter(byte oneByte) {
        return (oneByte & 0xC0) != 0x80;
    }
}
