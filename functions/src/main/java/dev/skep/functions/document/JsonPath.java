package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.string.Needle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hive's small part of JSONPath: `$`, `.name`, `[n]` and `[*]`. A name applied to an array applies to each element.
///
/// The document is read once, and only what the path picks is turned into text.
public final class JsonPath {
    private static final int EVERY = -1;
    private static final int NOWHERE = -1;

    /// A member's name or, without one, an index.
    private record Step(@Nullable String name, int index) {}

    /// Null for text that is no path, which picks nothing.
    private final @Nullable List<Step> steps;

    /// The steps' names as bytes; null if the path is not one for the scanner.
    private final @Nullable Needle @Nullable [] names;

    private final PlainJsonScanner scanner = new PlainJsonScanner();

    /// Where the scanner found the value.
    private int found;

    public JsonPath(String path) {
        steps = parse(path);
        names = steps == null
                        || steps.isEmpty()
                        || steps.size() > PlainJsonScanner.DEEPEST
                        || steps.contains(new Step(null, EVERY))
                ? null
                : steps.stream()
                        .map(step -> step.name == null ? null : new Needle(step.name))
                        .toArray(Needle[]::new);
    }

    @Scalar(
            name = "get_json_object",
            doc =
                    "The part of a JSON text that `path` names, such as `$.store.items[0].price` or `$.tags[*]`; NULL if there is none or the text is not JSON.")
    @Example(sql = "get_json_object('{\"a\": [{\"b\": 1}, {\"b\": \"x\"}]}', '$.a[1].b')", result = "x")
    public static void get(Bytes json, @Parsed JsonPath path, BytesBuilder out) {
        path.appendFrom(json, path.scanner.open(json), 0, out);
    }

    /// The name of the member that the first step picks, if this path is one for the scanner.
    @Nullable
    Needle firstName() {
        return names == null ? null : names[0];
    }

    /// Appends what the steps from `step` on pick in the value at `start`, if anything.
    void appendFrom(Bytes json, int start, int step, BytesBuilder out) {
        scanner.open(json);
        found = NOWHERE;
        if (steps != null && names != null && scan(start, steps, names, step) != PlainJsonScanner.DOUBT) {
            if (found != NOWHERE) {
                scanner.append(found, out);
            }
        } else if (pickWithParser(json) instanceof String text) {
            out.appendString(text);
        }
    }

    @Nullable
    String pickWithParser(Bytes json) {
        return steps == null ? null : pick(json, steps);
    }

    /// Passes over the value at `start`, and notes in [#found] what the steps from `step` on pick in it.
    private int scan(int start, List<Step> path, @Nullable Needle[] memberNames, int step) {
        if (step == memberNames.length) {
            found = start;
            return scanner.skipValue(start, step);
        }
        Needle name = memberNames[step];
        if (scanner.at(start) != (name == null ? '[' : '{')) {
            return step == 0 || scanner.at(start) == '[' ? PlainJsonScanner.DOUBT : scanner.skipValue(start, step);
        }
        char closer = name == null ? ']' : '}';
        int position = scanner.enter(start);
        for (int index = 0; position != PlainJsonScanner.DOUBT && scanner.at(position) != closer; index++) {
            int value = name == null ? position : scanner.readName(position);
            if (name == null
                    ? index == path.get(step).index
                    : value != PlainJsonScanner.DOUBT && scanner.nameIs(name)) {
                found = NOWHERE;
                position = scanner.nextItem(scan(value, path, memberNames, step + 1), closer);
            } else {
                position = scanner.nextItem(scanner.skipValue(value, step), closer);
            }
        }
        return position == PlainJsonScanner.DOUBT ? position : position + 1;
    }

    private static @Nullable String pick(Bytes json, List<Step> path) {
        try (JsonParser parser = Json.parser(json)) {
            JsonToken first = parser.nextToken();
            boolean named = !path.isEmpty() && path.getFirst().name != null;
            return first == JsonToken.START_OBJECT || (first == JsonToken.START_ARRAY && !named)
                    ? follow(parser, path, 0)
                    : null;
        } catch (IOException _) {
            return null;
        }
    }

    /// Consumes the value at the parser, and returns what the steps from `step` on pick in it.
    private static @Nullable String follow(JsonParser parser, List<Step> path, int step) throws IOException {
        JsonToken token = parser.currentToken();
        if (step == path.size()) {
            return token == JsonToken.VALUE_NULL ? null : Json.text(parser, false);
        }
        Step wanted = path.get(step);
        if (token == JsonToken.START_ARRAY && (wanted.name != null || wanted.index == EVERY)) {
            return followSeveral(Json.text(parser, true), path, step);
        }
        if (token != (wanted.name != null ? JsonToken.START_OBJECT : JsonToken.START_ARRAY)) {
            parser.skipChildren();
            return null;
        }
        String found = null;
        for (int index = 0; !parser.nextValue().isStructEnd(); index++) {
            // Of two members with one name, the last counts.
            if (wanted.name != null ? wanted.name.equals(parser.currentName()) : wanted.index == index) {
                found = follow(parser, path, step + 1);
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    /// Takes a step that picks from every element of `array`, and goes on with what Hive makes of the picks.
    ///
    /// A name gives an array of the members, or of their elements if they are arrays. A run of subscripts applies
    /// to each value that the one before it picked, and gives an array only if there are several in the end.
    private static @Nullable String followSeveral(String array, List<Step> path, int step) throws IOException {
        List<String> picks = children(array, new Step(null, EVERY));
        boolean named = path.get(step).name != null;
        int next = step + 1;
        if (named) {
            List<String> members = new ArrayList<>();
            for (String member : childrenOfAll(picks, path.get(step))) {
                members.addAll(
                        member.startsWith("[")
                                ? children(member, new Step(null, EVERY))
                                : member.equals("null") ? List.of() : List.of(member));
            }
            picks = members;
        }
        for (; !named && next < path.size() && path.get(next).name == null; next++) {
            picks = childrenOfAll(picks, path.get(next));
        }
        if (picks.isEmpty()) {
            return null;
        }
        try (JsonParser parser =
                Json.parser(named || picks.size() > 1 ? "[" + String.join(",", picks) + "]" : picks.getFirst())) {
            parser.nextToken();
            return follow(parser, path, next);
        }
    }

    private static List<String> childrenOfAll(List<String> values, Step wanted) throws IOException {
        List<String> picks = new ArrayList<>();
        for (String value : values) {
            picks.addAll(children(value, wanted));
        }
        return picks;
    }

    /// The members or elements of a JSON value that one step names, each as JSON.
    private static List<String> children(String value, Step wanted) throws IOException {
        List<String> picks = new ArrayList<>();
        try (JsonParser parser = Json.parser(value)) {
            boolean fits = parser.nextToken() == (wanted.name != null ? JsonToken.START_OBJECT : JsonToken.START_ARRAY);
            for (int index = 0; fits && !parser.nextValue().isStructEnd(); index++) {
                if (wanted.name != null
                        ? wanted.name.equals(parser.currentName())
                        : wanted.index == EVERY || wanted.index == index) {
                    picks.add(Json.text(parser, true));
                } else {
                    parser.skipChildren();
                }
            }
        }
        return picks;
    }

    private static @Nullable List<Step> parse(String path) {
        java.util.regex.Matcher step = java.util.regex.Pattern.compile("\\G(?:\\.([^.\\[\\]]+)|\\.?\\[(\\d{1,9}|\\*)])")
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
