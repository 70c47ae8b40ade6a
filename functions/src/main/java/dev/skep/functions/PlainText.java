package dev.skep.functions;

import dev.skep.core.vector.Words;

/// The UTF-8 that can be handled byte by byte, with the same result as on a `String`.
public final class PlainText {
    private PlainText() {}

    /// Whether the text is valid UTF-8 without line ends, to which `.` and `$` are sensitive, and without the
    /// characters that Java holds in two halves.
    public static boolean is(byte[] data, int from, int to) {
        int position = from;
        while (position < to) {
            if (position <= data.length - Long.BYTES) {
                long word = Words.readLong(data, position);
                long unusual = (word | (word - Words.repeat('\r' + 1))) & Words.repeat(0x80);
                position += Long.numberOfTrailingZeros(unusual) >>> 3;
                if (unusual == 0 || position >= to) {
                    continue;
                }
            }
            int length = plainLength(data, position, to);
            if (length == 0) {
                return false;
            }
            position += length;
        }
        return true;
    }

    public static boolean continuesCharacter(byte part) {
        return part < (byte) 0xC0;
    }

    private static int plainLength(byte[] data, int position, int to) {
        int lead = data[position] & 0xFF;
        if (lead < 0x80) {
            return lead == '\n' || lead == '\r' ? 0 : 1;
        }
        int length = lead < 0xE0 ? 2 : 3;
        if (lead < 0xC2 || lead >= 0xF0 || length > to - position) {
            return 0;
        }
        int character = lead & (0x7F >> length);
        for (int i = position + 1; i < position + length; i++) {
            if (!continuesCharacter(data[i])) {
                return 0;
            }
            character = character << 6 | (data[i] & 0x3F);
        }
        boolean valid = length == 2 || (character >= 0x800 && !Character.isSurrogate((char) character));
        return valid && character != 0x85 && character != 0x2028 && character != 0x2029 ? length : 0;
    }
}
