package dev.skep.formats.avro;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Binary;
import dev.skep.core.value.Tagged;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.TestFiles;
import dev.skep.formats.serde.Integers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

/// Holds the reader and the writer to the Avro library's.
class AvroPropertyTest {
    private static final AvroFormat FORMAT = new AvroFormat("");
    private static final Map<String, String> PROLEPTIC = Map.of(Provenance.HIVE_PROLEPTIC, "true");

    @Test
    void agreesWithTheLibraryOnRandomTypes() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            RandomColumns generator = new RandomColumns(random);
            int rows = random.nextInt(1, 400);
            List<Field> columns = new ArrayList<>();
            List<List<Object>> values = new ArrayList<>();
            for (Field field : generator.fields(12, 3)) {
                Field column = new Field(field.name(), withTextKeys(field.type()));
                if (isStorable(column)) {
                    columns.add(column);
                    values.add(generator.values(field.type(), rows).stream()
                            .map(AvroPropertyTest::storable)
                            .toList());
                }
            }
            Schema schema = TypeSchemas.record(columns);
            List<Object> records = IntStream.range(0, rows)
                    .mapToObj(row -> datum(
                            schema,
                            values.stream().map(column -> column.get(row)).toList()))
                    .toList();
            String codec = AvroCodec.values()[seed % AvroCodec.values().length].note();

            InputFile theirs = write(schema, records, codec, PROLEPTIC, seed % 2 == 0);
            TestFiles.assertSame("seed " + seed, columns, TestFiles.read(FORMAT, theirs, columns, UTC), values);
            List<Field> last = List.of(columns.getLast());
            assertThat(TestFiles.read(FORMAT, theirs, last, UTC).getFirst()).isEqualTo(values.getLast());

            Settings settings =
                    UTC.settings().with("hive.exec.compress.output", "true").with("avro.output.codec", codec);
            byte[] ours = TestFiles.write(FORMAT, columns, values, Environment.of(settings, "ann", "default"));
            try (DataFileStream<Object> in =
                    new DataFileStream<>(new ByteArrayInputStream(ours), new GenericDatumReader<>())) {
                assertThat((Iterable<Object>) in).as("seed " + seed).containsExactlyElementsOf(records);
            }
        }
    }

    @Test
    void readsLogicalTypesAndOldCalendars() throws IOException {
        Schema schema = Schemas.parseRecord("""
                {"type": "record", "name": "r", "fields": [
                  {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "micros", "type": {"type": "long", "logicalType": "timestamp-micros"}},
                  {"name": "wall", "type": {"type": "long", "logicalType": "local-timestamp-millis"}},
                  {"name": "price", "type":
                    {"type": "fixed", "name": "f", "size": 2, "logicalType": "decimal", "precision": 4, "scale": 3}}]}""");
        GenericData.Record record = new GenericData.Record(schema);
        record.put("day", -141_428);
        record.put("micros", -1L);
        record.put("wall", 1500L);
        record.put("price", new GenericData.Fixed(schema.getField("price").schema(), new byte[] {-5, 0x29}));
        InputFile file = write(schema, List.of(record), "null", Map.of(), false);
        List<Field> columns = TestFiles.columns("day:date,micros:timestamp,wall:timestamp,price:decimal(3,2)");
        assertThat(TestFiles.read(FORMAT, file, columns, TestFiles.environment("hive.local.time.zone", "Asia/Tokyo")))
                .hasToString("[[1582-10-04], [1970-01-01T08:59:59.999999], [1970-01-01T00:00:01.500], [-1.24]]");
    }

    @Test
    void valuesOfNoBytesCannotExhaustMemory() throws IOException {
        Schema schema = Schemas.parseRecord("""
                {"type": "record", "name": "r", "fields": [{"name": "a", "type": {"type": "array", "items": "null"}}]}""");
        BytesBuilder row = new BytesBuilder();
        Integers.writeZigzag(1L << 40, row);
        Integers.writeZigzag(0, row);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(schema, bytes).appendEncoded(ByteBuffer.wrap(row.room(0), 0, row.position()));
        }
        InputFile file = InputFile.of("endless", bytes.toByteArray());
        for (String columns : List.of("a:array<int>", "other:int")) {
            assertThatThrownBy(() -> TestFiles.read(FORMAT, file, TestFiles.columns(columns), UTC))
                    .hasMessage("Cannot read endless: a block states more values than it can hold");
        }
    }

    /// @param sized whether arrays and maps come in parts that state their size
    private static InputFile write(
            Schema schema, List<Object> records, String codec, Map<String, String> notes, boolean sized)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            notes.forEach(writer::setMeta);
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(8000)
                    .create(schema, bytes);
            for (Object record : records) {
                ByteArrayOutputStream row = new ByteArrayOutputStream();
                BinaryEncoder encoder = sized
                        ? new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(row, null)
                        : EncoderFactory.get().directBinaryEncoder(row, null);
                new GenericDatumWriter<Object>(schema).write(record, encoder);
                encoder.flush();
                writer.appendEncoded(ByteBuffer.wrap(row.toByteArray()));
            }
        }
        return InputFile.of("rows.avro", bytes.toByteArray());
    }

    private static Type withTextKeys(Type type) {
        return switch (type) {
            case MapType map -> new MapType(PrimitiveType.STRING, withTextKeys(map.value()));
            case ArrayType array -> new ArrayType(withTextKeys(array.element()));
            case StructType struct ->
                new StructType(
                        Lists.map(struct.fields(), field -> new Field(field.name(), withTextKeys(field.type()))));
            case UnionType union -> new UnionType(Lists.map(union.alternatives(), AvroPropertyTest::withTextKeys));
            default -> type;
        };
    }

    private static boolean isStorable(Field column) {
        try {
            FORMAT.check(List.of(column));
            return true;
        } catch (SkepException e) {
            return false;
        }
    }

    /// The nearest value that Avro can hold.
    private static Object storable(Object value) {
        return switch (value) {
            case null -> null;
            case LocalDateTime time -> time.truncatedTo(ChronoUnit.MILLIS);
            case List<?> list -> list.stream().map(AvroPropertyTest::storable).toList();
            case Tagged(int tag, Object member) -> storable(member) == null ? null : new Tagged(tag, storable(member));
            case Map<?, ?> map -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                map.forEach((key, member) -> entries.put(key.toString(), storable(member)));
                yield entries;
            }
            default -> value;
        };
    }

    /// A value as the library holds it.
    private static Object datum(Schema schema, Object value) {
        if (value == null) {
            return null;
        }
        return switch (schema.getType()) {
            case UNION ->
                value instanceof Tagged(int tag, Object member)
                        ? datum(schema.getTypes().get(tag + 1), member)
                        : datum(schema.getTypes().get(1), value);
            case INT -> value instanceof LocalDate date ? (int) date.toEpochDay() : ((Number) value).intValue();
            case LONG ->
                value instanceof LocalDateTime time
                        ? time.toInstant(ZoneOffset.UTC).toEpochMilli()
                        : value;
            case FLOAT -> ((Number) value).floatValue();
            case STRING -> new Utf8((String) value);
            case BYTES ->
                ByteBuffer.wrap(
                        value instanceof BigDecimal decimal
                                ? decimal.unscaledValue().toByteArray()
                                : ((Binary) value).bytes());
            case ARRAY ->
                new GenericData.Array<>(
                        schema,
                        ((List<?>) value)
                                .stream()
                                        .map(item -> datum(schema.getElementType(), item))
                                        .toList());
            case MAP -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                ((Map<?, ?>) value)
                        .forEach((key, member) ->
                                entries.put(new Utf8((String) key), datum(schema.getValueType(), member)));
                yield entries;
            }
            case RECORD -> {
                GenericData.Record record = new GenericData.Record(schema);
                schema.getFields()
                        .forEach(field ->
                                record.put(field.pos(), datum(field.schema(), ((List<?>) value).get(field.pos()))));
                yield record;
            }
            default -> value;
        };
    }
}
