package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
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
        return (json, names, columns) -> {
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
