package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Hive's small part of JSONPath: `$`, `.name`, `[n]` and `[*]`. A name applied to an array applies to each element.
///
/// The document is read once, and only what the path picks is turned into text.
public final class JsonPath {
    private static final int EVERY = -1;

    /// A member's name or, without one, an index.
    private record Step(@Nullable String name, int index) {}

    /// Null for text that is no path, which picks nothing.
    private final @Nullable List<Step> steps;

    private final List<String> found = new ArrayList<>();
    /// Whether the path has passed through all the elements of an array, so that it may pick several values.
    private boolean several;

    private @Nullable String onlyString;

    public JsonPath(String path) {
        steps = parse(path);
    }

    @Scalar(
            name = "get_json_object",
            doc =
                    "The part of a JSON text that `path` names, such as `$.store.items[0].price` or `$.tags[*]`; NULL if there is none or the text is not JSON.")
    @Example(sql = "get_json_object('{\"a\": [{\"b\": 1}, {\"b\": \"x\"}]}', '$.a[1].b')", result = "x")
    public static @Nullable String get(Bytes json, @Parsed JsonPath path) {
        return path.steps == null ? null : path.pick(json, path.steps);
    }

    private @Nullable String pick(Bytes json, List<Step> path) {
        found.clear();
        several = false;
        onlyString = null;
        try (JsonParser parser = Json.parser(json)) {
            if (parser.nextToken() == null || !parser.currentToken().isStructStart()) {
                return null;
            }
            follow(parser, path, 0);
        } catch (IOException _) {
            return null;
        }
        if (found.size() != 1) {
            return found.isEmpty() ? null : "[" + String.join(",", found) + "]";
        }
        boolean listed = several && !path.isEmpty() && path.getLast().name != null;
        return listed ? "[" + found.getFirst() + "]" : onlyString != null ? onlyString : found.getFirst();
    }

    /// Consumes the value at the parser, noting what the steps from `step` on pick in it.
    private void follow(JsonParser parser, List<Step> path, int step) throws IOException {
        JsonToken token = parser.currentToken();
        if (step == path.size()) {
            note(parser);
        } else if (token == JsonToken.START_OBJECT && path.get(step).name != null) {
            int before = found.size();
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                if (name.equals(path.get(step).name)) {
                    // Of two members with one name, the last counts.
                    found.subList(before, found.size()).clear();
                    follow(parser, path, step + 1);
                } else {
                    parser.skipChildren();
                }
            }
        } else if (token == JsonToken.START_ARRAY) {
            followElements(parser, path, step);
        } else {
            parser.skipChildren();
        }
    }

    private void followElements(JsonParser parser, List<Step> path, int step) throws IOException {
        Step wanted = path.get(step);
        several |= wanted.name != null;
        for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            if (wanted.name != null
                    ? parser.currentToken() == JsonToken.START_OBJECT
                    : wanted.index == EVERY || wanted.index == index) {
                int before = found.size();
                follow(parser, path, wanted.name != null ? step : step + 1);
                several |= wanted.index == EVERY && before > 0;
            } else {
                parser.skipChildren();
            }
        }
    }

    private void note(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_NULL) {
            onlyString = parser.currentToken() == JsonToken.VALUE_STRING ? parser.getText() : null;
            boolean mayBeListed = several || Objects.requireNonNull(steps).contains(new Step(null, EVERY));
            found.add(Json.text(parser, mayBeListed));
        }
    }

    private static @Nullable List<Step> parse(String path) {
        java.util.regex.Matcher step = java.util.regex.Pattern.compile("\\G(?:\\.([^.\\[\\]]+)|\\[(\\d{1,9}|\\*)])")
                .matcher(path);
        if (!path.startsWith("$")) {
            return null;
        }
        step.region(1, path.length());
        List<Step> steps = new ArrayList<>();
        int end = 1;
        while (step.find()) {
            String index = step.group(2);
            steps.add(
                    index == null
                            ? new Step(step.group(1), 0)
                            : new Step(null, index.equals("*") ? EVERY : Integer.parseInt(index)));
            end = step.end();
        }
        return end == path.length() ? steps : null;
    }
}
