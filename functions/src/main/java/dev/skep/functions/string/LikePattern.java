package dev.skep.functions.string;

import dev.skep.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A `LIKE` pattern, cut at each `%` into segments. The first and last are tied to the ends of the text, and each of
/// the others takes the first place where it fits, so nothing is ever tried twice.
public final class LikePattern {
    /// Literal pieces, with any one character between each and the next.
    private record Segment(Needle[] pieces) {
        /// The end of a match that starts at `from`, or -1.
        int matchAt(byte[] data, int from, int to) {
            int position = from;
            for (int i = 0; i < pieces.length; i++) {
                if (i > 0) {
                    position = position < to ? Texts.endOfCharacters(data, position, to, 1) : to + 1;
                }
                if (pieces[i].length() > to - position || !pieces[i].isAt(data, position)) {
                    return -1;
                }
                position += pieces[i].length();
            }
            return position;
        }

        /// The end of the first match from `from` on, or -1.
        int find(byte[] data, int from, int to) {
            int start = pieces[0].find(data, from, to);
            if (pieces.length == 1) {
                return start < 0 ? -1 : start + pieces[0].length();
            }
            while (start >= 0 && start < to) {
                int end = matchAt(data, start, to);
                if (end >= 0) {
                    return end;
                }
                start = pieces[0].find(data, Texts.endOfCharacters(data, start, to, 1), to);
            }
            return -1;
        }

        /// Whether a match ends at `to` and starts no earlier than `from`.
        boolean ends(byte[] data, int from, int to) {
            int position = to;
            for (int i = pieces.length - 1; i >= 0; i--) {
                position -= pieces[i].length();
                if (position < from || !pieces[i].isAt(data, position)) {
                    return false;
                }
                if (i > 0) {
                    do {
                        position--;
                    } while (position > from && (data[position] & 0xC0) == 0x80);
                }
            }
            return true;
        }
    }

    private final Segment[] segments;

    /// A backslash takes the special meaning from a `%` or `_` after it. Any other backslash is itself, as in Hive.
    public LikePattern(String pattern) {
        List<Segment> cut = new ArrayList<>();
        List<Needle> pieces = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        for (int i = 0; i <= pattern.length(); i++) {
            char next = i < pattern.length() ? pattern.charAt(i) : '%';
            if (next == '%' || next == '_') {
                pieces.add(new Needle(literal.toString()));
                literal.setLength(0);
                if (next == '%') {
                    cut.add(new Segment(pieces.toArray(new Needle[0])));
                    pieces.clear();
                }
            } else if (pattern.startsWith("\\%", i) || pattern.startsWith("\\_", i)) {
                literal.append(pattern.charAt(++i));
            } else {
                literal.append(next);
            }
        }
        segments = cut.toArray(new Segment[0]);
    }

    /// The longest literal that is tied to neither end of the text, and so has to be searched for.
    @Nullable
    Needle innerLiteral() {
        Needle longest = null;
        for (int i = 1; i < segments.length - 1; i++) {
            for (Needle piece : segments[i].pieces()) {
                longest = piece.length() > (longest == null ? 0 : longest.length()) ? piece : longest;
            }
        }
        return longest;
    }

    public boolean matches(byte[] data, int from, int to) {
        int position = segments[0].matchAt(data, from, to);
        int last = segments.length - 1;
        if (last == 0) {
            return position == to;
        }
        for (int i = 1; i < last && position >= 0; i++) {
            position = segments[i].find(data, position, to);
        }
        return position >= 0 && segments[last].ends(data, position, to);
    }
}
