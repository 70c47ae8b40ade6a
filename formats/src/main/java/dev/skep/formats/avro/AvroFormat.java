package dev.skep.formats.avro;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.container.SyncedFormat;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `STORED AS AVRO`. Fields are found by name.
///
/// @param schema the table's own, which gives defaults and aliases and is what files are written with; empty if the
///     table has only its columns
public record AvroFormat(String schema) implements SyncedFormat {
    public static final String SCHEMA_LITERAL = "avro.schema.literal";
    public static final String SCHEMA_URL = "avro.schema.url";

    static final String SIGNATURE = "Obj\1";
    static final String SCHEMA_NOTE = "avro.schema";
    static final String CODEC_NOTE = "avro.codec";

    /// A top-level field of a schema.
    public record Column(Field field, @Nullable String doc) {}

    /// The caller has put the text at any [#SCHEMA_URL] under [#SCHEMA_LITERAL].
    public static AvroFormat of(Map<String, String> properties) {
        return new AvroFormat(property(properties, SCHEMA_LITERAL));
    }

    /// The value of [#SCHEMA_LITERAL] or [#SCHEMA_URL]; empty if it is missing or is Hive's word for that.
    public static String property(Map<String, String> properties, String key) {
        String value = properties.getOrDefault(key, "").strip();
        return value.equals("none") ? "" : value;
    }

    /// The columns that [#schema] stands for.
    public List<Column> columns() {
        return SchemaTypes.columns(Schemas.parseRecord(schema));
    }

    /// Fails unless files with these columns can be written.
    public void check(List<Field> columns) {
        if (schema.isEmpty()) {
            TypeSchemas.record(columns);
        }
    }

    @Override
    public String name() {
        return "AVRO";
    }

    @Override
    public DataFile readHeader(InputFile file, FileCursor in) {
        in.skip(SIGNATURE.length());
        Map<String, String> notes = readNotes(in);
        long start = in.position();
        return new AvroFile(file, start, in.take(SyncedFile.SYNC_BYTES).readAll(), notes, schema);
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return new AvroWriter(
                out,
                schema.isEmpty() ? TypeSchemas.record(columns) : Schemas.parseRecord(schema),
                columns,
                AvroCodec.forOutput(environment.settings()));
    }

    private static Map<String, String> readNotes(FileCursor in) {
        Map<String, String> notes = new HashMap<>();
        for (long count = in.readZigzag(); count != 0; count = in.readZigzag()) {
            if (count < 0) {
                in.readZigzag();
            }
            for (long i = Math.abs(count); i > 0; i--) {
                String key = in.take(in.readZigzag()).readText();
                long length = in.readZigzag();
                if (key.equals(SCHEMA_NOTE) || key.equals(CODEC_NOTE) || Provenance.NOTES.contains(key)) {
                    notes.put(key, in.take(length).readText());
                } else {
                    in.skip(length);
                }
            }
        }
        return notes;
    }
}
