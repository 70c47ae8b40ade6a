package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Writes and reads whole files of any format, as lists of columns of Java values.
public final class TestFiles {
    public static final Environment UTC = environment("hive.local.time.zone", "UTC");

    private TestFiles() {}

    /// In UTC, unless the key is that of the zone.
    public static Environment environment(String key, String value) {
        return Environment.of(
                Settings.DEFAULTS.with("hive.local.time.zone", "UTC").with(key, value), "ann", "default");
    }

    public static List<Field> columns(String members) {
        return ((StructType) TypeParser.parse("struct<" + members + ">")).fields();
    }

    public static ReadRequest all(List<Field> columns, Environment environment) {
        return new ReadRequest(
                columns, IntStream.range(0, columns.size()).boxed().toList(), environment);
    }

    public static byte[] write(
            FileFormat format, List<Field> columns, List<? extends List<?>> values, Environment environment) {
        Column[] vectors = new Column[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            Type type = columns.get(i).type();
            VectorBuilder builder = VectorBuilder.of(type);
            values.get(i).forEach(value -> Values.append(type, builder, value));
            vectors[i] = builder.build();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BatchWriter writer = format.create(out, columns, environment);
        int rows = values.getFirst().size();
        for (int from = 0; from < rows; from += Batch.MAX_ROWS) {
            writer.write(Batch.slice(vectors, from, Math.min(Batch.MAX_ROWS, rows - from), Scratch.HEAP));
        }
        writer.finish();
        return out.toByteArray();
    }

    public static List<List<Object>> read(
            FileFormat format, InputFile file, List<Field> columns, Environment environment) {
        return read(format.open(file), file, all(columns, environment));
    }

    /// Looks at the vectors only after the whole split is read, which shows that they own their memory.
    public static List<List<Object>> read(DataFile opened, InputFile file, ReadRequest request) {
        List<List<Object>> values = new ArrayList<>();
        request.wanted().forEach(_ -> values.add(new ArrayList<>()));
        for (int split = 0; split < opened.splits().size(); split++) {
            List<Rows> chunks = new ArrayList<>();
            try (SplitReader reader = opened.read(file, split, request)) {
                for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
                    assertThat(chunks).allMatch(earlier -> earlier.count() == SplitReader.CHUNK_ROWS);
                    chunks.add(rows);
                }
            }
            for (Rows rows : chunks) {
                for (int i = 0; i < values.size(); i++) {
                    int field = request.wanted().get(i);
                    Type type = field == request.columns().size()
                            ? PrimitiveType.BIGINT
                            : request.columns().get(field).type();
                    for (int row = 0; row < rows.count(); row++) {
                        values.get(i).add(Values.get(type, rows.columns()[i], row));
                    }
                }
            }
        }
        return values;
    }

    /// Names the first value that differs, where a comparison of the lists would print them whole.
    public static void assertSame(
            String context, List<Field> columns, List<List<Object>> actual, List<List<Object>> expected) {
        for (int i = 0; i < columns.size(); i++) {
            int row = Arrays.mismatch(actual.get(i).toArray(), expected.get(i).toArray());
            assertThat(actual.get(i).size())
                    .as(context)
                    .isEqualTo(expected.get(i).size());
            if (row >= 0) {
                assertThat(actual.get(i).get(row))
                        .as("%s, row %d of %s", context, row, columns.get(i))
                        .isEqualTo(expected.get(i).get(row));
            }
        }
    }
}
