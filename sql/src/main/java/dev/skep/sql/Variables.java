package dev.skep.sql;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Replaces `${name}` in a statement's text, wherever it stands: Hive does so inside strings too.
public final class Variables {
    /// How many times a value may itself hold a variable; Hive's `hive.variable.substitute.depth`.
    public static final int MAX_DEPTH = 40;

    /// How many characters substitution may add, which stops values that double one another.
    public static final int MAX_GROWTH = 100_000_000;

    private Variables() {}

    /// Inner names go first, so `${table_${year}}` works. A name with no value stays as it is.
    ///
    /// @param lookup takes a name with its namespace, if it has one: `hivevar:day`, `env:HOME` or `day`
    public static String substitute(String text, Function<String, @Nullable String> lookup) {
        String result = text;
        for (int depth = 0; depth <= MAX_DEPTH; depth++) {
            String next = substituteOnce(result, lookup, (long) text.length() + MAX_GROWTH);
            if (next == null) {
                return result;
            }
            result = next;
        }
        throw endless("Variables refer to one another more than " + MAX_DEPTH + " deep");
    }

    /// Null when there was nothing to replace.
    private static @Nullable String substituteOnce(
            String text, Function<String, @Nullable String> lookup, long longest) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", start + 2)) {
            int end = endOfName(text, start + 2);
            String value = end < 0 ? null : lookup.apply(text.substring(start + 2, end));
            if (value != null) {
                result.append(text, copied, start).append(value);
                copied = end + 1;
                if (result.length() > longest) {
                    throw endless("Variables add more than " + MAX_GROWTH + " characters to the statement");
                }
            }
        }
        return copied == 0 ? null : result.append(text, copied, text.length()).toString();
    }

    /// The index of the closing brace, or -1 when no plain name starts at `from`.
    private static int endOfName(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '}') {
                return i > from ? i : -1;
            }
            if (c == '$' || c == ' ') {
                break;
            }
        }
        return -1;
    }

    private static SkepException endless(String problem) {
        return new SkepException(ErrorCode.LIMIT_EXCEEDED, problem, "Does a variable's value hold its own name?");
    }
}
