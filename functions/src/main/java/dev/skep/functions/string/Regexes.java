package dev.skep.functions.string;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.Example;
import dev.skep.functions.regex.Replacement;
import dev.skep.functions.regex.Search;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Lenient;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Parts;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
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
        return pattern.plainText() != null || pattern.search().occursIn(text);
    }

    @Scalar(
            name = "regexp_extract",
            doc =
                    "What `group` (1 if not given; 0 is all) holds in the first match of `pattern`; empty if there is no match.",
            canFail = true)
    @Example(sql = "regexp_extract('pier 12', '([0-9]+)')", result = "12")
    public static @Nullable Bytes extract(Bytes text, @Parsed Regex pattern) {
        return extract(text, pattern, 1);
    }

    @Scalar(name = "regexp_extract", canFail = true)
    public static @Nullable Bytes extract(Bytes text, @Parsed Regex pattern, int group) {
        if (!pattern.mayMatch(text)) {
            return text.slice(text.start(), text.start());
        }
        Search search = pattern.search();
        Bytes searched = search.begin(text);
        if (!search.next()) {
            return text.slice(text.start(), text.start());
        }
        if (group < 0 || group > search.groupCount()) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The regular expression '" + search.pattern() + "' has no group " + group,
                    "Put brackets round the part to extract, or ask for group 0, the whole match.");
        }
        return search.start(group) < 0 ? null : searched.slice(search.start(group), search.end(group));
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
            replaceAll(text, pattern.search(), replacement, out);
        }
    }

    @Scalar(name = "split", returns = "array<string>", doc = "The parts of `text` between the matches of `pattern`.")
    @Example(sql = "split('a,b,,c', ',')", result = "[\"a\",\"b\",\"\",\"c\"]")
    public static void split(
            @Lenient Bytes text, @Lenient @Parsed Regex pattern, @State Parts parts, ArrayBuilder out) {
        pattern.split(text, Integer.MAX_VALUE, parts);
        for (int i = 0; i < parts.count(); i++) {
            parts.appendTo(i, (BytesBuilder) out.elements());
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
            @Lenient @Nullable Bytes text,
            @Parsed Regex betweenPairs,
            @Parsed Regex afterKey,
            @State TextPairs pairs,
            ArrayBuilder out) {
        pairs.append(text, betweenPairs, afterKey, out);
    }

    @Scalar(name = "str_to_map", returns = "map<string,string>")
    public static void toMap(
            @Lenient @Nullable Bytes text, @Parsed Regex betweenPairs, @State TextPairs pairs, ArrayBuilder out) {
        pairs.append(text, betweenPairs, pairs.colon, out);
    }

    @Scalar(name = "str_to_map", returns = "map<string,string>")
    public static void toMap(@Lenient @Nullable Bytes text, @State TextPairs pairs, ArrayBuilder out) {
        pairs.append(text, pairs.comma, pairs.colon, out);
    }

    private static void replaceAll(Bytes value, Search search, Bytes replacement, BytesBuilder out) {
        Bytes text = search.begin(value);
        int position = text.start();
        while (search.next()) {
            out.write(text.data(), position, search.start(0));
            Replacement.write(replacement, search, text, out);
            position = search.end(0);
        }
        out.appendBytes(text.data(), position, text.end());
    }

    private static boolean contains(Bytes text, char wanted) {
        return Words.indexOf(text.data(), text.start(), text.end(), (byte) wanted) < text.end();
    }
}
