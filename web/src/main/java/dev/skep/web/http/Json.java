package dev.skep.web.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.skep.core.Lists;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;

/// Records to JSON and back.
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .registerModule(new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));

    private Json() {}

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String text(Object value) {
        return new String(bytes(value), StandardCharsets.UTF_8);
    }

    /// Jackson's own messages name Java classes and quote the text, which may hold a password.
    public static <T> T read(String text, Class<T> type) {
        try {
            return Problems.required(MAPPER.readValue(text, type), "the body");
        } catch (UnrecognizedPropertyException e) {
            throw Problems.invalid(
                    "The body has the unknown member " + e.getPropertyName(),
                    "It may have "
                            + String.join(", ", new TreeSet<>(Lists.map(e.getKnownPropertyIds(), Object::toString)))
                            + ".");
        } catch (JsonProcessingException e) {
            List<JsonMappingException.Reference> path =
                    e instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
            throw Problems.invalid(
                    path.isEmpty()
                            ? "The body is not a JSON object"
                            : "The body's member " + path.getFirst().getFieldName() + " is not as expected",
                    null);
        }
    }
}
