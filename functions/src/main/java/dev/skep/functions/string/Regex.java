package dev.skep.functions.string;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.regex.Search;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parts;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A Java regular expression, ready to run on UTF-8. For one thread.
public final class Regex {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";

    private final String source;
    private final Search search;
    private final @Nullable Needle plainText;
    private final @Nullable Needle prefix;

    public Regex(String source) {
        this.source = source;
        try {
            search = new Search(compile(source));
        } catch (PatternSyntaxException e) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "'" + source + "' is not a regular expression: " + e.getDescription(),
                    "Escape a special character with two backslashes, as in '\\\\('.");
        }
        StringBuilder literal = new StringBuilder();
        int end = readLiteral(source, literal);
        boolean whole = end == source.length();
        if (!whole && !literal.isEmpty() && "?*{".indexOf(source.charAt(end)) >= 0) {
            literal.setLength(literal.offsetByCodePoints(literal.length(), -1));
        }
        prefix = literal.isEmpty() || (!whole && source.indexOf('|', end) >= 0) ? null : new Needle(literal.toString());
        plainText = whole ? prefix : null;
    }

    boolean isEmpty() {
        return source.isEmpty();
    }

    /// The text to search for, if the expression is no more than that.
    @Nullable
    Needle plainText() {
        return plainText;
    }

    /// False only if there is no match: the text that every match starts with is missing.
    boolean mayMatch(Bytes text) {
        return prefix == null || prefix.find(text.data(), text.start(), text.end()) >= 0;
    }

    Search search() {
        return search;
    }

    /// Finds the parts between the first `most` matches, as `Pattern.split` does, and leaves their bounds in `parts`.
    void split(Bytes value, int most, Parts parts) {
        Bytes text = plainText != null ? value : search.begin(value);
        parts.clear(text.data());
        int position = text.start();
        if (plainText != null && plainText.length() == 1 && most == Integer.MAX_VALUE) {
            position = plainText.splitAtByte(text.data(), position, text.end(), parts);
        } else if (plainText != null) {
            for (int found;
                    parts.count() < most && (found = plainText.find(text.data(), position, text.end())) >= 0; ) {
                parts.add(position, found);
                position = found + plainText.length();
            }
        } else {
            while (parts.count() < most && search.next()) {
                if (search.end(0) > text.start()) {
                    parts.add(position, search.start(0));
                    position = search.end(0);
                }
            }
        }
        parts.add(position, text.end());
    }

    /// Hive can be set to use RE2, which names a script as `\p{Greek}` where Java has `\p{IsGreek}`.
    private static Pattern compile(String source) {
        try {
            return Pattern.compile(source);
        } catch (PatternSyntaxException _) {
            return Pattern.compile(source.replaceAll("(\\\\[pP]\\{)(?!I[sn])([A-Z][a-z]{2,}})", "$1Is$2"));
        }
    }

    /// Copies the plain characters at the start of `source` to `literal`, and returns where they end.
    private static int readLiteral(String source, StringBuilder literal) {
        int position = 0;
        while (position < source.length()) {
            boolean escaped = source.charAt(position) == '\\' && SPECIAL.indexOf(source.charAt(position + 1)) >= 0;
            if (!escaped && SPECIAL.indexOf(source.charAt(position)) >= 0) {
                break;
            }
            position += escaped ? 2 : 1;
            literal.append(source.charAt(position - 1));
        }
        return position;
    }
}
