package dev.skep.functions.document;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.table.TextTuple;
import java.net.MalformedURLException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/// The parts of a URL. Nothing is ever fetched or looked up.
@Declare(
        name = "parse_url_tuple",
        usage = "parse_url_tuple(url, part, ...)",
        doc =
                "One row with the named parts of `url`, as in `parse_url`, in columns `c0`, `c1` and so on. `QUERY:key` is one parameter.")
@Example(sql = "SELECT parse_url_tuple('https://example.org/a?k=v', 'HOST', 'QUERY:k')", result = "example.org\tv")
public final class Urls extends TextTuple {
    private static final String PARAMETER = "QUERY:";

    @Scalar(
            name = "parse_url",
            doc =
                    "The `HOST`, `PATH`, `QUERY`, `REF`, `PROTOCOL`, `FILE`, `AUTHORITY` or `USERINFO` of `url`; with `QUERY` and a `key`, that parameter.")
    @Example(sql = "parse_url('https://example.org/a?k=v#top', 'QUERY', 'k')", result = "v")
    public static @Nullable String part(String url, String part, String key) {
        return part.equals("QUERY") ? part(url, PARAMETER + key) : null;
    }

    @Scalar(name = "parse_url")
    public static @Nullable String part(String url, String part) {
        return partOf(parse(url), part);
    }

    @Override
    protected Extractor extractor() {
        return (text, parts, columns) -> {
            URL url = parse(text.toString());
            for (int i = 0; i < parts.length; i++) {
                Values.append(
                        PrimitiveType.STRING, columns[i], parts[i] instanceof String part ? partOf(url, part) : null);
            }
        };
    }

    @SuppressWarnings("deprecation") // URI refuses the spaces and bars that real logs hold, and that Hive accepts.
    private static @Nullable URL parse(String text) {
        try {
            return new URL(text);
        } catch (MalformedURLException _) {
            return null;
        }
    }

    private static @Nullable String partOf(@Nullable URL url, String part) {
        return url == null
                ? null
                : switch (part) {
                    case "HOST" -> url.getHost();
                    case "PATH" -> url.getPath();
                    case "QUERY" -> url.getQuery();
                    case "REF" -> url.getRef();
                    case "PROTOCOL" -> url.getProtocol();
                    case "FILE" -> url.getFile();
                    case "AUTHORITY" -> url.getAuthority();
                    case "USERINFO" -> url.getUserInfo();
                    default ->
                        part.startsWith(PARAMETER)
                                ? parameter(url.getQuery(), part.substring(PARAMETER.length()))
                                : null;
                };
    }

    private static @Nullable String parameter(@Nullable String query, String key) {
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            if (pair.startsWith(key) && pair.startsWith("=", key.length())) {
                return pair.substring(key.length() + 1);
            }
        }
        return null;
    }
}
