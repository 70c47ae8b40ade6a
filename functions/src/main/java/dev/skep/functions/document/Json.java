package dev.skep.functions.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.skep.functions.row.Bytes;
import java.io.IOException;

/// Reads JSON as leniently as Hive does, and writes values back as Hive's functions print them.
final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    static JsonParser parser(Bytes text) throws IOException {
        return FACTORY.createParser(text.data(), text.start(), text.length());
    }

    static JsonParser parser(String text) throws IOException {
        return FACTORY.createParser(text);
    }

    /// Consumes the value at the parser: a string without its quotes unless `quoted`, and all else as compact JSON.
    static String text(JsonParser parser, boolean quoted) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            return Double.toString(parser.getDoubleValue());
        }
        if (token.isScalarValue() && (token != JsonToken.VALUE_STRING || !quoted)) {
            return parser.getText();
        }
        java.io.StringWriter written = new java.io.StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(written)) {
            generator.copyCurrentStructure(parser);
        }
        return written.toString();
    }
}
