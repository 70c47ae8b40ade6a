package dev.skep.functions.string;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.row.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A Java regular expression, ready to run on UTF-8. For one thread.
public final class Regex {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";

    private final String source;
    private final Matcher matcher;
    private final @Nullable Needle plainText;
    private final @Nullable Needle prefix;

    public Regex(String source) {
        this.source = source;
        try {
            matcher = compile(source).matcher("");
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

    Matcher on(String text) {
        return matcher.reset(text);
    }

    /// Finds the next match. Java's engine recurses on each repetition of a group, so long text can exhaust the stack.
    boolean find() {
        try {
            return matcher.find();
        } catch (StackOverflowError _) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "A value is too long for the regular expression '" + source + "'",
                    "Repeat a character class such as [ab]* in place of a group such as (a|b)*.");
        }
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
