package dev.skep.formats.json;

import dev.skep.core.vector.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Finds where JSON values (RFC 8259) end, and checks them on the way. It decodes nothing unless it is asked to.
///
/// The text must be followed by a line break and `LineBlocks.SLACK` more bytes. A method that meets text that is not
/// JSON returns a negative number: the complement of that text's position.
final class JsonScanner {
    static final int DEEPEST = 1000;

    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long ONES = Words.repeat(1);
    private static final long TOPS = Words.repeat(0x80);
    private static final long SPACES = Words.repeat(' ');
    private static final int TRUE = 0x6575_7274;
    private static final int NULL = 0x6C6C_756E;
    /// What follows the f of `false`.
    private static final int ALSE = 0x6573_6C61;

    private final boolean spansLines;
    private byte[] data = {};
    private int limit;
    private boolean sawEscape;

    /// @param spansLines whether a line break is white space
    JsonScanner(boolean spansLines) {
        this.spansLines = spansLines;
    }

    /// @param end just after the last line break
    void reset(byte[] text, int end) {
        data = text;
        limit = end;
    }

    byte[] data() {
        return data;
    }

    /// Whether any string since the last call held a backslash.
    boolean takeSawEscape() {
        boolean saw = sawEscape;
        sawEscape = false;
        return saw;
    }

    /// Never passes the last line break.
    int skipSpace(int from) {
        return data[from] > ' ' ? from : skipSomeSpace(from);
    }

    private int skipSomeSpace(int from) {
        int position = from;
        while (data[position] == ' '
                || data[position] == '\t'
                || (spansLines && (data[position] == '\n' || data[position] == '\r') && position < limit - 1)) {
            position++;
        }
        return position;
    }

    /// The end of the value that starts at `from`.
    int skipValue(int from, int depth) {
        byte first = data[from];
        if (first == '"') {
            return skipString(from);
        }
        return first <= '9' ? skipNumber(from) : skipOther(from, depth);
    }

    int skipString(int from) {
        byte[] text = data;
        int position = from + 1;
        while (true) {
            long word = Words.readLong(text, position);
            // Of the bits that these subtractions set, the lowest is always right.
            long found = (((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES)) & ~word & TOPS;
            if (found == 0) {
                position += Long.BYTES;
                continue;
            }
            position += Long.numberOfTrailingZeros(found) >>> 3;
            if (text[position] == '"') {
                return position + 1;
            }
            position = skipSpecial(position);
            if (position < 0) {
                return position;
            }
        }
    }

    /// From the end of a member's name to the start of its value.
    int skipColon(int from) {
        int colon = skipSpace(from);
        return data[colon] == ':' ? skipSpace(colon + 1) : ~colon;
    }

    /// The first member of the array or object at `open`, or its closing bracket. For text that has been checked.
    int firstMember(int open) {
        return skipSpace(open + 1);
    }

    /// The member after the one that ends at `end`, or the closing bracket. For text that has been checked.
    int nextMember(int end) {
        int position = skipSpace(end);
        return data[position] == ',' ? skipSpace(position + 1) : position;
    }

    boolean closesAt(int position) {
        return data[position] == '}' || data[position] == ']';
    }

    /// The text of the checked string that lies between `from` and `to`, quotes included.
    String string(int from, int to) {
        if (Words.indexOf(data, from, to, (byte) '\\') == to) {
            return new String(data, from + 1, to - from - 2, StandardCharsets.UTF_8);
        }
        byte[] plain = Arrays.copyOfRange(data, from + 1, to - 1);
        return new String(plain, 0, unescape(plain, 0, plain.length), StandardCharsets.UTF_8);
    }

    /// Replaces the escapes in the inside of a checked string, and returns its new end. Half a surrogate pair
    /// becomes `?`.
    static int unescape(byte[] text, int from, int to) {
        int written = Words.indexOf(text, from, to, (byte) '\\');
        int position = written;
        while (position < to) {
            byte next = text[position++];
            if (next != '\\') {
                text[written++] = next;
            } else if (text[position++] != 'u') {
                int control = "bfnrt".indexOf(text[position - 1]);
                text[written++] = control < 0 ? text[position - 1] : (byte) "\b\f\n\r\t".charAt(control);
            } else {
                int character = hex(text, position);
                position += 4;
                boolean paired = Character.isHighSurrogate((char) character)
                        && position + 6 <= to
                        && text[position] == '\\'
                        && text[position + 1] == 'u'
                        && Character.isLowSurrogate((char) hex(text, position + 2));
                if (paired) {
                    character = Character.toCodePoint((char) character, (char) hex(text, position + 2));
                    position += 6;
                }
                byte[] encoded = Character.toString(character).getBytes(StandardCharsets.UTF_8);
                System.arraycopy(encoded, 0, text, written, encoded.length);
                written += encoded.length;
            }
        }
        return written;
    }

    /// The value of four hexadecimal digits; negative if they are not.
    private static int hex(byte[] text, int from) {
        int value = 0;
        for (int i = from; i < from + 4; i++) {
            value = value << 4 | Character.digit(text[i], 16);
        }
        return value;
    }

    /// Passes an escape, or a control character other than a line break, which some writers leave bare.
    private int skipSpecial(int position) {
        if (data[position] != '\\') {
            return data[position] == '\n' || data[position] == '\r' ? ~position : position + 1;
        }
        sawEscape = true;
        if (data[position + 1] == 'u') {
            return hex(data, position + 2) < 0 ? ~position : position + 6;
        }
        return "\"\\/bfnrt".indexOf(data[position + 1]) < 0 ? ~position : position + 2;
    }

    private int skipNumber(int from) {
        int start = data[from] == '-' ? from + 1 : from;
        int end = skipDigits(start);
        if (end == start) {
            return skipNonFinite(start);
        }
        if (data[end] == '.') {
            start = end + 1;
            end = skipDigits(start);
        }
        if (end > start && (data[end] | ' ') == 'e') {
            start = data[end + 1] == '-' || data[end + 1] == '+' ? end + 2 : end + 1;
            end = skipDigits(start);
        }
        return end == start ? ~end : end;
    }

    private int skipDigits(int from) {
        for (int position = from; ; position += Long.BYTES) {
            long values = Words.readLong(data, position) ^ Words.repeat('0');
            long others = ((values + Words.repeat(0x76)) | values) & TOPS;
            if (others != 0) {
                return position + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    /// Python writes these by default, though JSON has no such numbers.
    private int skipNonFinite(int from) {
        String start = new String(data, from, 8, StandardCharsets.ISO_8859_1);
        return start.equals("Infinity") ? from + 8 : start.startsWith("NaN") ? from + 3 : ~from;
    }

    private int skipOther(int from, int depth) {
        return switch (data[from]) {
            case 't' -> Words.readInt(data, from) == TRUE ? from + 4 : ~from;
            case 'n' -> Words.readInt(data, from) == NULL ? from + 4 : ~from;
            case 'f' -> Words.readInt(data, from + 1) == ALSE ? from + 5 : ~from;
            case '[', '{' -> depth < DEEPEST ? skipMembers(from, depth + 1) : ~from;
            default -> skipNonFinite(from);
        };
    }

    private int skipMembers(int open, int depth) {
        boolean named = data[open] == '{';
        char close = named ? '}' : ']';
        int position = skipSpace(open + 1);
        if (data[position] == close) {
            return position + 1;
        }
        while (true) {
            position = named ? skipName(position) : position;
            position = position < 0 ? position : skipValue(position, depth);
            if (position < 0) {
                return position;
            }
            position = skipSpace(position);
            if (data[position] != ',') {
                return data[position] == close ? position + 1 : ~position;
            }
            position = skipSpace(position + 1);
        }
    }

    private int skipName(int from) {
        int end = data[from] == '"' ? skipString(from) : ~from;
        return end < 0 ? end : skipColon(end);
    }
}
