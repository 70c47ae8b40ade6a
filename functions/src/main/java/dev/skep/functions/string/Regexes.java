package dev.skep.functions.string;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Words;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// The functions that take a Java regular expression.
public final class Regexes {
    private Regexes() {}

    @Scalar(
            name = {"rlike", "regexp"},
            doc = "`text RLIKE pattern`: whether the regular expression matches somewhere in `text`.")
    @Example(sql = "'harbour' RLIKE 'r.o'", result = "true")
    public static boolean matches(@Lenient Bytes text, @Lenient @Parsed Regex pattern) {
        if (pattern.isEmpty() || !pattern.mayMatch(text)) {
            return false;
        }
        if (pattern.plainText() != null) {
            return true;
        }
        pattern.on(text.toString());
        return pattern.find();
    }

    @Scalar(
            name = "regexp_extract",
            doc =
                    "What `group` (1 if not given; 0 is all) holds in the first match of `pattern`; empty if there is no match.",
            canFail = true)
    @Example(sql = "regexp_extract('pier 12', '([0-9]+)')", result = "12")
    public static @Nullable String extract(Bytes text, @Parsed Regex pattern) {
        return extract(text, pattern, 1);
    }

    @Scalar(name = "regexp_extract", canFail = true)
    public static @Nullable String extract(Bytes text, @Parsed Regex pattern, int group) {
        if (!pattern.mayMatch(text)) {
            return "";
        }
        Matcher matcher = pattern.on(text.toString());
        if (!pattern.find()) {
            return "";
        }
        if (group < 0 || group > matcher.groupCount()) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The regular expression '" + matcher.pattern() + "' has no group " + group,
                    "Put brackets round the part to extract, or ask for group 0, the whole match.");
        }
        return matcher.group(group);
    }

    @Scalar(
            name = "regexp_replace",
            doc = "`text` with each match of `pattern` replaced. `$1` in the replacement is the first group.",
            canFail = true)
    @Example(sql = "regexp_replace('a1b22', '([0-9]+)', '<$1>')", result = "a<1>b<22>")
    public static void replace(
            @Lenient Bytes text, @Lenient @Parsed Regex pattern, @Lenient Bytes replacement, BytesBuilder out) {
        Needle plain = pattern.plainText();
        if (!pattern.mayMatch(text)) {
            out.appendBytes(text.data(), text.start(), text.end());
        } else if (plain != null && !contains(replacement, '$') && !contains(replacement, '\\')) {
            Searches.replace(text, plain, replacement, out);
        } else {
            out.appendString(replaceAll(text.toString(), pattern, replacement.toString()));
        }
    }

    @Scalar(name = "split", returns = "array<string>", doc = "The parts of `text` between the matches of `pattern`.")
    @Example(sql = "split('a,b,,c', ',')", result = "[\"a\",\"b\",\"\",\"c\"]")
    public static void split(@Lenient Bytes text, @Lenient @Parsed Regex pattern, ArrayBuilder out) {
        BytesBuilder parts = (BytesBuilder) out.elements();
        Needle plain = pattern.plainText();
        if (plain != null) {
            int position = text.start();
            for (int found;
                    (found = plain.find(text.data(), position, text.end())) >= 0;
                    position = found + plain.length()) {
                parts.appendBytes(text.data(), position, found);
            }
            parts.appendBytes(text.data(), position, text.end());
        } else {
            for (String part : pattern.on("").pattern().split(text.toString(), -1)) {
                parts.appendString(part);
            }
        }
        out.endArray();
    }

    @Scalar(
            name = "str_to_map",
            returns = "map<string,string>",
            doc =
                    "A map of the pairs in `text`. The two regular expressions, `,` and `:` if not given, separate the pairs and each key from its value.")
    @Example(sql = "str_to_map('a=1&b', '&', '=')", result = "{\"a\":\"1\",\"b\":null}")
    public static void toMap(
            @Lenient @Nullable String text, @Parsed Regex betweenPairs, @Parsed Regex afterKey, ArrayBuilder out) {
        Map<String, @Nullable String> pairs = new LinkedHashMap<>();
        for (String pair :
                text == null ? new String[0] : betweenPairs.on("").pattern().split(text, 0)) {
            String[] sides = afterKey.on("").pattern().split(pair, 2);
            pairs.put(sides[0], sides.length > 1 ? sides[1] : null);
        }
        Values.append(new MapType(PrimitiveType.STRING, PrimitiveType.STRING), out, pairs);
    }

    @Scalar(name = "str_to_map", returns = "map<string,string>")
    public static void toMap(
            @Lenient @Nullable String text, @Parsed Regex betweenPairs, @State Separators usual, ArrayBuilder out) {
        toMap(text, betweenPairs, usual.afterKey, out);
    }

    @Scalar(name = "str_to_map", returns = "map<string,string>")
    public static void toMap(@Lenient @Nullable String text, @State Separators usual, ArrayBuilder out) {
        toMap(text, usual.betweenPairs, usual.afterKey, out);
    }

    /// What `str_to_map` splits at unless told otherwise.
    public static final class Separators {
        private final Regex betweenPairs = new Regex(",");
        private final Regex afterKey = new Regex(":");
    }

    private static String replaceAll(String text, Regex pattern, String replacement) {
        Matcher matcher = pattern.on(text);
        StringBuilder result = new StringBuilder(text.length());
        try {
            while (pattern.find()) {
                matcher.appendReplacement(result, replacement);
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "'" + replacement + "' cannot be a replacement: " + e.getMessage(),
                    "Write '\\\\$' for a dollar sign and '\\\\\\\\' for a backslash.");
        }
        return matcher.appendTail(result).toString();
    }

    private static boolean contains(Bytes text, char wanted) {
        return Words.indexOf(text.data(), text.start(), text.end(), (byte) wanted) < text.end();
    }
}
