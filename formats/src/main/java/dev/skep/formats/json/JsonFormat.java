package dev.skep.formats.json;

import dev.skep.core.Environment;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineFormat;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.TextFile;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// A JSON object for each row: `STORED AS JSONFILE`, and the JSON SerDes of Hive, HCatalog and OpenX.
///
/// @param multiline whether objects may span lines and stand in an array
/// @param keys for each column that has a member of another name, that name
/// @param dotsAreUnderscores whether the member `a.b` is the column `a_b`
public record JsonFormat(
        Framing framing,
        String timestampFormats,
        boolean multiline,
        boolean ignoresMalformed,
        boolean base64Binary,
        Map<String, String> keys,
        boolean dotsAreUnderscores)
        implements LineFormat {
    static final String MULTILINE = "json.multiline";
    static final String IGNORE_MALFORMED = "ignore.malformed.json";
    /// Followed by a column's name.
    static final String MAPPING = "mapping.";

    public static JsonFormat of(Map<String, String> properties) {
        if (!Framing.flag(properties, "case.insensitive", true)) {
            throw SkepException.notSupported(null, "JSON with 'case.insensitive'='false'");
        }
        Map<String, String> keys = new HashMap<>();
        properties.forEach((key, value) -> {
            if (key.startsWith(MAPPING)) {
                keys.put(key.substring(MAPPING.length()).toLowerCase(Locale.ROOT), value);
            }
        });
        JsonFormat format = new JsonFormat(
                Framing.of(properties),
                properties.getOrDefault(Notation.TIMESTAMP_FORMATS, ""),
                Framing.flag(properties, MULTILINE, false),
                Framing.flag(properties, IGNORE_MALFORMED, false),
                !properties.getOrDefault("json.binary.format", "base64").equalsIgnoreCase("rawstring"),
                Map.copyOf(keys),
                Framing.flag(properties, "dots.in.keys", false));
        var _ = format.notation().checked();
        return format;
    }

    @Override
    public String name() {
        return "JSONFILE";
    }

    @Override
    public boolean isDivisible() {
        return !multiline;
    }

    @Override
    public SplitReader read(TextFile whole, InputFile file, int split, ReadRequest request) {
        request.columns().forEach(JsonText::checkType);
        return new JsonReader(this, whole.slice(file, split), request);
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        columns.forEach(JsonText::checkType);
        return new JsonWriter(this, out, columns, environment);
    }

    Notation notation() {
        return new Notation('.', "", "", timestampFormats, true, true);
    }

    String keyOf(Field column) {
        return keys.getOrDefault(column.name(), column.name());
    }
}
