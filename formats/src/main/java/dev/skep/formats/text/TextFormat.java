package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Lines of delimited fields: `STORED AS TEXTFILE`.
///
/// @param timestampFormats the `timestamp.formats` property
/// @param longSeparator the text between the fields of a `MultiDelimitSerDe` table, if it is longer than a byte
public record TextFormat(Delimiters delimiters, Framing framing, String timestampFormats, String longSeparator)
        implements LineFormat {

    public static TextFormat of(Map<String, String> properties) {
        return of(properties, "");
    }

    /// The format of `MultiDelimitSerDe`.
    public static TextFormat multiDelimited(Map<String, String> properties) {
        String separator = properties.getOrDefault("field.delim", "");
        if (separator.isEmpty() || separator.contains("\n") || separator.contains("\r")) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "MultiDelimitSerDe needs a field.delim, without line breaks",
                    "Add WITH SERDEPROPERTIES ('field.delim'='...').");
        }
        byte[] bytes = separator.getBytes(StandardCharsets.UTF_8);
        Map<String, String> single = new HashMap<>(properties);
        single.put("field.delim", Byte.toString(bytes[0]));
        return of(single, bytes.length == 1 ? "" : separator);
    }

    private static TextFormat of(Map<String, String> properties, String longSeparator) {
        return new TextFormat(
                Delimiters.of(properties),
                Framing.of(properties),
                properties.getOrDefault(Notation.TIMESTAMP_FORMATS, ""),
                longSeparator);
    }

    @Override
    public String name() {
        return "TEXTFILE";
    }

    @Override
    public SplitReader read(TextFile whole, InputFile file, int split, ReadRequest request) {
        return new DelimitedReader(this, whole.slice(file, split), request);
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        columns.forEach(delimiters::checkDepth);
        return new DelimitedWriter(this, out, columns, environment);
    }
}
