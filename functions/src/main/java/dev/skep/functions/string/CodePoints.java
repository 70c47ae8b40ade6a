package dev.skep.functions.string;

import dev.skep.core.text.Texts;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;

/// A list of characters to look for.
public final class CodePoints {
    static final CodePoints SPACE = new CodePoints(" ");

    final int[] codePoints;

    public CodePoints(String characters) {
        codePoints = characters.codePoints().toArray();
    }

    int indexOf(int codePoint) {
        for (int i = 0; i < codePoints.length; i++) {
            if (codePoints[i] == codePoint) {
                return i;
            }
        }
        return -1;
    }

    /// `text` without these characters at the chosen ends.
    Bytes trim(Bytes text, boolean atStart, boolean atEnd) {
        byte[] data = text.data();
        int start = text.start();
        int end = text.end();
        while (atStart && start < end) {
            int next = data[start] >= 0 ? start + 1 : Texts.endOfCharacters(data, start, end, 1);
            if (!contains(data, start, next)) {
                break;
            }
            start = next;
        }
        while (atEnd && start < end) {
            int last = end - 1;
            while (last > start && (data[last] & 0xC0) == 0x80) {
                last--;
            }
            if (!contains(data, last, end)) {
                break;
            }
            end = last;
        }
        return text.slice(start, end);
    }

    private boolean contains(byte[] data, int from, int to) {
        return indexOf(
                        data[from] >= 0
                                ? data[from]
                                : new String(data, from, to - from, StandardCharsets.UTF_8).codePointAt(0))
                >= 0;
    }
}
