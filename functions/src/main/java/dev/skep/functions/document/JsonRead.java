package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// JSON text as a value of a stated type.
public final class JsonRead implements Definition {
    @Override
    public BoundFunction bind(CallSite call) {
        return call.bound(
                TypeParser.parse(call.constant(1, String.class, "the name of a type")),
                PrimitiveType.STRING,
                PrimitiveType.STRING);
    }

    @Scalar(
            name = "json_read",
            doc =
                    "A JSON text as a value of the named `type`. Members are matched to a struct's fields in any letter case.",
            types = JsonRead.class,
            canFail = true)
    @Example(
            sql = "json_read('[{\"id\": 7}]', 'array<struct<id:int,tag:string>>')",
            result = "[{\"id\":7,\"tag\":null}]")
    public static void read(Bytes json, Bytes type, @State Reader reader, VectorBuilder out) {
        if (reader.plain.append(json, out)) {
            return;
        }
        try (JsonParser parser = Json.parser(json)) {
            Values.append(reader.type, out, parser.nextToken() == null ? null : reader.read(parser, reader.type));
        } catch (IOException e) {
            String problem = e instanceof JsonProcessingException known ? known.getOriginalMessage() : e.toString();
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "A text is not JSON of type " + type + ": " + problem,
                            "get_json_object gives NULL for text that does not fit.")
                    .causedBy(e);
        }
    }

    /// Builds the objects that `Values` takes.
    public static final class Reader {
        private final Type type;
        private final ValueParser scalars;
        private final PlainJsonReader plain;

        public Reader(BoundFunction function, Environment environment) {
            type = function.resultType();
            scalars = new ValueParser(environment.zone());
            plain = new PlainJsonReader(type, scalars);
        }

        private @Nullable Object read(JsonParser parser, Type wanted) throws IOException {
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_NULL) {
                return null;
            }
            if (wanted instanceof ArrayType array && token == JsonToken.START_ARRAY) {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(parser, array.element()));
                }
                return elements;
            }
            if (wanted instanceof MapType map && token == JsonToken.START_OBJECT) {
                Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (String name; (name = parser.nextFieldName()) != null; ) {
                    parser.nextToken();
                    entries.put(scalar(parser, map.key(), name), read(parser, map.value()));
                }
                return entries;
            }
            if (wanted instanceof StructType struct && token == JsonToken.START_OBJECT) {
                return readStruct(parser, struct.fields());
            }
            return scalar(parser, wanted, token.isScalarValue() ? parser.getText() : Json.text(parser, false));
        }

        private List<@Nullable Object> readStruct(JsonParser parser, List<Field> fields) throws IOException {
            @Nullable Object[] values = new Object[fields.size()];
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                int field = 0;
                while (field < values.length && !fields.get(field).name().equalsIgnoreCase(name)) {
                    field++;
                }
                if (field == values.length) {
                    throw new JsonParseException(parser, "there is no field '" + name + "'");
                }
                values[field] = read(parser, fields.get(field).type());
            }
            return Arrays.asList(values);
        }

        private Object scalar(JsonParser parser, Type wanted, String text) throws JsonParseException {
            Object value = Types.isNested(wanted) ? null : scalars.parse(wanted, text);
            if (value == null) {
                throw new JsonParseException(parser, "'" + text + "' is not " + wanted);
            }
            return value;
        }
    }
}
