package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.string.Needle;
import dev.skep.functions.table.TextTuple;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Several members of a JSON object, from one reading of it.
@Declare(
        name = "json_tuple",
        usage = "json_tuple(json, name, ...)",
        doc =
                "One row with the named members of a JSON object as text, in columns `c0`, `c1` and so on; NULLs if the text is not one.")
@Example(sql = "SELECT json_tuple('{\"a\": 1, \"b\": [2]}', 'b', 'c')", result = "[2]\tNULL")
public final class JsonTuple extends TextTuple {
    @Override
    protected Extractor extractor() {
        Members members = new Members();
        return (json, names, columns) -> {
            if (members.append(json, names, columns)) {
                return;
            }
            @Nullable String[] values = new String[names.length];
            try (JsonParser parser = Json.parser(json)) {
                if (parser.nextToken() == JsonToken.START_OBJECT) {
                    readMembers(parser, Arrays.asList(names), values);
                }
            } catch (IOException _) {
                return;
            }
            for (int i = 0; i < values.length; i++) {
                Values.append(PrimitiveType.STRING, columns[i], values[i]);
            }
        };
    }

    /// Finds the members of plain JSON without a parser.
    private static final class Members {
        private final PlainJsonScanner scanner = new PlainJsonScanner();
        private @Nullable String[] lastNames = {};
        private @Nullable Needle[] wanted = {};
        private int[] starts = {};

        boolean append(Bytes json, @Nullable String[] names, BytesBuilder[] columns) {
            if (!Arrays.equals(names, lastNames)) {
                lastNames = names.clone();
                wanted = Arrays.stream(names)
                        .map(name -> name == null ? null : new Needle(name))
                        .toArray(Needle[]::new);
                starts = new int[names.length];
            }
            int start = scanner.open(json);
            if (scanner.at(start) != '{' || scanner.findMembers(start, wanted, starts) == PlainJsonScanner.DOUBT) {
                return false;
            }
            for (int i = 0; i < starts.length; i++) {
                if (starts[i] >= 0) {
                    scanner.append(starts[i], columns[i]);
                }
            }
            return true;
        }
    }

    private static void readMembers(JsonParser parser, List<@Nullable String> names, @Nullable String[] values)
            throws IOException {
        for (String name; (name = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            int first = names.indexOf(name);
            if (first < 0) {
                parser.skipChildren();
                continue;
            }
            String value = parser.currentToken() == JsonToken.VALUE_NULL ? null : Json.text(parser, false);
            for (int i = first; i < values.length; i++) {
                values[i] = name.equals(names.get(i)) ? value : values[i];
            }
        }
    }
}
