package dev.skep.functions.document;

import dev.skep.functions.PlainText;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parts;
import dev.skep.functions.string.Needle;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path of child steps, such as `a/b`, `/a/b/text()` or `a/b/@id`, followed through XML in place.
///
/// It takes well-formed documents of only elements, attributes and text. All else is for the full parser, which is a
/// hundred times slower.
final class PlainXmlPath {
    private static final int DOUBT = -1;
    private static final int DEEPEST = 64;
    private static final int MOST_ATTRIBUTES = 16;
    private static final Needle[] DECLARATIONS = {
        new Needle("<?xml version=\"1.0\"?>"), new Needle("<?xml version=\"1.0\" encoding=\"UTF-8\"?>")
    };

    /// The text of each node that was picked.
    final Parts picked = new Parts();

    private final Needle[] elements;
    private final @Nullable Needle attribute;
    private final boolean textNodes;
    private final int[] attributeNames = new int[MOST_ATTRIBUTES];
    private byte[] data = {};
    private int end;

    private PlainXmlPath(List<String> steps) {
        String last = steps.getLast();
        textNodes = last.equals("text()");
        attribute = last.startsWith("@") ? new Needle(last.substring(1)) : null;
        elements = steps.stream()
                .limit(steps.size() - (picksElements() ? 0 : 1))
                .map(Needle::new)
                .toArray(Needle[]::new);
    }

    /// Null for any other expression.
    static @Nullable PlainXmlPath of(String path) {
        String name = "[A-Za-z_][\\w.-]*+(?![(])";
        return Pattern.matches("/?" + name + "(?:/" + name + ")*+(?:/text\\(\\)|/@" + name + ")?", path)
                ? new PlainXmlPath(
                        List.of(path.substring(path.startsWith("/") ? 1 : 0).split("/", -1)))
                : null;
    }

    boolean picksElements() {
        return !textNodes && attribute == null;
    }

    /// Fills [#picked], or returns false if the full parser is needed.
    boolean follow(Bytes xml) {
        data = xml.data();
        end = xml.end();
        picked.clear(data);
        int position = xml.start();
        for (Needle declaration : DECLARATIONS) {
            if (declaration.length() <= xml.length() && declaration.isAt(data, xml.start())) {
                position += declaration.length();
            }
        }
        return skipBlanks(readElement(skipBlanks(position), 0, true)) == end;
    }

    private int readElement(int start, int depth, boolean parentOnPath) {
        int nameEnd = at(start) == '<' && depth < DEEPEST ? skipName(start + 1) : DOUBT;
        if (nameEnd == DOUBT) {
            return DOUBT;
        }
        boolean onPath = parentOnPath && depth < elements.length && is(elements[depth], start + 1, nameEnd);
        boolean wanted = onPath && depth == elements.length - 1;
        int position = readAttributes(nameEnd, wanted);
        if (at(position) == '/' && at(position + 1) == '>') {
            if (wanted && picksElements()) {
                picked.add(position, position);
            }
            return position + 2;
        }
        position = at(position) == '>' ? readContent(position + 1, depth, onPath, wanted) : DOUBT;
        if (position == DOUBT || !sameName(start + 1, position + 2)) {
            return DOUBT;
        }
        position = skipBlanks(position + 1 + nameEnd - start);
        return at(position) == '>' ? position + 1 : DOUBT;
    }

    /// Returns where the closing tag starts.
    private int readContent(int start, int depth, boolean onPath, boolean wanted) {
        for (int position = start; position != DOUBT; ) {
            int tag = skipText(position, '<');
            if (tag == DOUBT) {
                return DOUBT;
            }
            if (wanted && (picksElements() || (textNodes && tag > position))) {
                picked.add(position, tag);
            }
            if (at(tag + 1) == '/') {
                return tag;
            }
            // The text of an element with children is not in one piece.
            position = wanted && picksElements() ? DOUBT : readElement(tag, depth + 1, onPath);
        }
        return DOUBT;
    }

    private int readAttributes(int start, boolean wanted) {
        for (int position = start, count = 0; count < MOST_ATTRIBUTES; count++) {
            int name = skipBlanks(position);
            if (at(name) == '>' || at(name) == '/') {
                return name;
            }
            int nameEnd = name > position ? skipName(name) : DOUBT;
            int quote = at(nameEnd) == '=' ? at(nameEnd + 1) : 0;
            int valueEnd = quote == '"' || quote == '\'' ? skipText(nameEnd + 2, quote) : DOUBT;
            for (int i = 0; i < count; i++) {
                valueEnd = sameName(attributeNames[i], name) ? DOUBT : valueEnd;
            }
            if (valueEnd == DOUBT) {
                return DOUBT;
            }
            if (wanted && attribute != null && is(attribute, name, nameEnd)) {
                picked.add(nameEnd + 2, valueEnd);
            }
            attributeNames[count] = name;
            position = valueEnd + 1;
        }
        return DOUBT;
    }

    /// Goes up to `closer`, over text that a parser leaves as it is.
    private int skipText(int start, int closer) {
        int position = start;
        for (int next; (next = at(position)) != closer; ) {
            int from = position++;
            if (next < 0) {
                while (at(position) < 0 && at(position) != (byte) 0xEF) {
                    position++;
                }
                // XML forbids two of the characters that start with 0xEF.
                if (next == (byte) 0xEF || !PlainText.is(data, from, position)) {
                    return DOUBT;
                }
            } else if (next < ' ' ? closer != '<' || !isBlank(next) : next == '&' || next == '<' || next == '>') {
                return DOUBT;
            }
        }
        return position;
    }

    /// Names that start with `xml` may declare namespaces.
    private int skipName(int start) {
        int position = start;
        while (isInName(at(position))) {
            position++;
        }
        return position == start || at(start) <= '9' || (at(start) == 'x' && at(start + 1) == 'm') ? DOUBT : position;
    }

    private boolean sameName(int first, int second) {
        int length = 0;
        while (isInName(at(first + length)) && at(first + length) == at(second + length)) {
            length++;
        }
        return !isInName(at(first + length)) && !isInName(at(second + length));
    }

    private boolean is(Needle name, int from, int to) {
        return to - from == name.length() && name.isAt(data, from);
    }

    private int skipBlanks(int start) {
        int position = start;
        while (isBlank(at(position))) {
            position++;
        }
        return position;
    }

    private int at(int position) {
        return position >= 0 && position < end ? data[position] : 0;
    }

    private static boolean isBlank(int character) {
        return character == ' ' || character == '\n' || character == '\t';
    }

    private static boolean isInName(int character) {
        return ((character | ' ') >= 'a' && (character | ' ') <= 'z')
                || (character >= '0' && character <= '9')
                || character == '_'
                || character == '-'
                || character == '.';
    }
}
