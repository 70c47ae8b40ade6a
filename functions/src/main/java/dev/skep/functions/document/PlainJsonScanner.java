package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParser;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.string.Needle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Walks over plain JSON in place, checking it as it goes, so that the usual document needs no parser and no strings.
///
/// A method takes the position at which something starts and gives the one after it. It gives [#DOUBT] for all that
/// is invalid or unusual, and the caller then asks the full parser.
final class PlainJsonScanner {
    static final int DOUBT = -1;

    static final int DEEPEST = 100;
    private static final int LONGEST_NUMBER = 100;
    private static final int EXACT_DIGITS = 15;

    private byte[] data = {};
    private int end;

    /// Counts what the parser would write differently inside an array or object: blanks, escapes and fractions.
    private int respellings;

    private int nameStart;
    private int nameEnd;

    /// Returns where the document's value starts.
    int open(Bytes json) {
        if (data != json.data()) { // A reference store costs a write barrier.
            data = json.data();
        }
        end = json.end();
        return skipBlanks(json.start());
    }

    /// 0 past the end, and at [#DOUBT].
    int at(int position) {
        return position >= 0 && position < end ? data[position] : 0;
    }

    /// From an opening bracket, to the first item or else the closing bracket.
    int enter(int position) {
        return skipBlanks(position + 1);
    }

    /// From the end of an item, to the next one or else to `closer`.
    int nextItem(int itemEnd, char closer) {
        int position = skipBlanks(itemEnd);
        if (at(position) != ',') {
            return at(position) == closer ? position : DOUBT;
        }
        position = skipBlanks(position + 1);
        return at(position) == closer ? DOUBT : position;
    }

    /// From a member to its value. [#nameIs] then tells its name.
    int readName(int position) {
        int before = respellings;
        int after = at(position) == '"' ? skipString(position) : DOUBT;
        if (after == DOUBT || respellings != before) {
            return DOUBT;
        }
        nameStart = position + 1;
        nameEnd = after - 1;
        after = skipBlanks(after);
        return at(after) == ':' ? skipBlanks(after + 1) : DOUBT;
    }

    /// Passes over an object, and notes where the last value of each of `names` starts, or -1.
    int findMembers(int start, @Nullable Needle[] names, int[] starts) {
        Arrays.fill(starts, -1);
        int position = enter(start);
        while (position != DOUBT && at(position) != '}') {
            int value = readName(position);

            for (int i = 0; value != DOUBT && i < names.length; i++) {
                if (names[i] instanceof Needle name && nameIs(name)) {
                    starts[i] = value;
                }
            }
            position = nextItem(skipValue(value, 0), '}');
        }
        return position == DOUBT ? DOUBT : position + 1;
    }

    boolean nameIs(Needle wanted) {
        return nameEnd - nameStart == wanted.length() && wanted.isAt(data, nameStart);
    }

    int skipValue(int position, int depth) {
        return switch (at(position)) {
            case '"' -> skipString(position);
            case '{' -> skipItems(position, '}', depth);
            case '[' -> skipItems(position, ']', depth);
            case 't' -> skipWord(position, "true");
            case 'f' -> skipWord(position, "false");
            case 'n' -> skipWord(position, "null");
            default -> skipNumber(position);
        };
    }

    /// Appends the valid value at `start` as [Json#text] gives it, and nothing for a JSON null.
    void append(int start, BytesBuilder out) {
        int before = respellings;
        int after = skipValue(start, 0);
        boolean verbatim = respellings == before;
        if (data[start] == 'n') {
            return;
        }
        if (verbatim && data[start] == '"') {
            out.appendBytes(data, start + 1, after - 1);
        } else if (verbatim) {
            out.appendBytes(data, start, after);
        } else if (isShortFraction(start, after)) {
            while (data[after - 1] == '0' && data[after - 2] != '.') {
                after--;
            }
            out.appendBytes(data, start, after);
        } else {
            out.appendString(text(start, after));
        }
    }

    /// What [Json#text] gives for a valid value.
    String text(int start, int after) {
        try (JsonParser parser = Json.parser(new String(data, start, after - start, StandardCharsets.UTF_8))) {
            parser.nextToken();
            return Json.text(parser, false);
        } catch (IOException e) {
            throw new IllegalStateException("The scanner passed what the parser refuses", e);
        }
    }

    /// Whether a DOUBLE of this value prints with these digits: from 0.01 up to ten million, it has no exponent.
    private boolean isShortFraction(int start, int after) {
        int first = data[start] == '-' ? start + 1 : start;
        int point = skipDigits(first);
        return at(point) == '.'
                && point - first <= 7
                && after - first <= EXACT_DIGITS
                && skipDigits(point + 1) == after
                && (data[first] != '0' || data[point + 1] != '0' || (at(point + 2) > '0' && at(point + 2) <= '9'));
    }

    private int skipItems(int start, char closer, int depth) {
        int position = depth < DEEPEST ? enter(start) : DOUBT;
        while (position != DOUBT && at(position) != closer) {
            position = nextItem(skipValue(closer == '}' ? readName(position) : position, depth + 1), closer);
        }
        return position == DOUBT ? DOUBT : position + 1;
    }

    private int skipString(int start) {
        int position = start + 1;
        while (position < end) {
            if (position <= data.length - Long.BYTES) {
                long word = Words.readLong(data, position);
                long stops = Words.firstBelow(word, ' ')
                        | Words.firstBelow(word ^ Words.repeat('"'), 1)
                        | Words.firstBelow(word ^ Words.repeat('\\'), 1);
                position += Long.numberOfTrailingZeros(stops) >>> 3;
                if (stops == 0 || position >= end) {
                    continue;
                }
            }
            int character = data[position++] & 0xFF;
            if (character == '"') {
                return position;
            } else if (character == '\\') {
                respellings++;
                position = skipEscaped(position);
            } else if (character < ' ') {
                return DOUBT;
            }
        }
        return DOUBT;
    }

    /// Gives the end of the text for a broken escape, which leaves its string open.
    private int skipEscaped(int position) {
        for (int i = 1; at(position) == 'u' && i <= 4; i++) {
            if (!HexFormat.isHexDigit(at(position + i))) {
                return end;
            }
        }
        return position + 1;
    }

    private int skipNumber(int start) {
        int first = at(start) == '-' ? start + 1 : start;
        int position = skipDigits(first);
        if (position == first || (data[first] == '0' && position > first + 1)) {
            return DOUBT;
        }
        if (at(position) == '.' || (data[first] == '0' && first > start)) {
            respellings++;
        }
        if (at(position) == '.') {
            int fraction = position + 1;
            position = skipDigits(fraction);
            position = position == fraction ? DOUBT : position;
        }
        return position - start > LONGEST_NUMBER ? DOUBT : position;
    }

    private int skipDigits(int start) {
        int position = start;
        while (at(position) >= '0' && at(position) <= '9') {
            position++;
        }
        return position;
    }

    private int skipWord(int start, String word) {
        for (int i = 1; i < word.length(); i++) {
            if (at(start + i) != word.charAt(i)) {
                return DOUBT;
            }
        }
        return start + word.length();
    }

    private int skipBlanks(int start) {
        int position = start;
        for (int next;
                (next = at(position)) <= ' ' && (next == ' ' || next == '\n' || next == '\t' || next == '\r'); ) {
            position++;
            respellings++;
        }
        return position;
    }
}
