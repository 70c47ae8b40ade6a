package dev.skep.core.text;

import dev.skep.core.type.CharType;
import dev.skep.core.type.Type;
import dev.skep.core.type.VarcharType;

/// Cuts stretches of UTF-8 text. Each method returns a position in `bytes`.
public final class Texts {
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
        int count = 0;
        for (int i = from; i < to; i++) {
            count += startsCharacter(bytes[i]) ? 1 : 0;
        }
        return count;
    }

    private static boolean startsCharacter(byte oneByte) {
        return (oneByte & 0xC0) != 0x80;
    }
}
