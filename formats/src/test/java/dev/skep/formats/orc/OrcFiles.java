package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Writes and reads whole files as lists of columns of Java values.
final class OrcFiles {
    static final Environment ENVIRONMENT =
            Environment.of(Settings.DEFAULTS.with(Environment.TIME_ZONE.key(), "UTC"), "ann", "default");

    private OrcFiles() {}

    static List<Field> columns(String members) {
        return ((StructType) TypeParser.parse("struct<" + members + ">")).fields();
    }

    static byte[] write(List<Field> columns, List<? extends List<?>> values, Map<String, String> properties) {
        Column[] vectors = new Column[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            Type type = columns.get(i).type();
            VectorBuilder builder = VectorBuilder.of(type);
            values.get(i).forEach(value -> Values.append(type, builder, value));
            vectors[i] = builder.build();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BatchWriter writer = new OrcFormat(properties).create(out, columns, ENVIRONMENT);
        int rows = values.getFirst().size();
        for (int from = 0; from < rows; from += Batch.MAX_ROWS) {
            writer.write(Batch.slice(vectors, from, Math.min(Batch.MAX_ROWS, rows - from), Scratch.HEAP));
        }
        writer.finish();
        return out.toByteArray();
    }

    static ReadRequest all(List<Field> columns) {
        return new ReadRequest(
                columns, IntStream.range(0, columns.size()).boxed().toList(), ENVIRONMENT);
    }

    static List<List<Object>> read(byte[] bytes, List<Field> columns) {
        return read(bytes, columns, Map.of());
    }

    static List<List<Object>> read(byte[] bytes, List<Field> columns, Map<String, String> properties) {
        InputFile file = InputFile.of("/data/sample.orc", bytes);
        DataFile opened = new OrcFormat(properties).open(file);
        List<List<Object>> values = new ArrayList<>();
        columns.forEach(_ -> values.add(new ArrayList<>()));
        for (int split = 0; split < opened.splits().size(); split++) {
            SplitReader reader = opened.read(file, split, all(columns));
            for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    for (int row = 0; row < rows.count(); row++) {
                        values.get(i).add(Values.get(columns.get(i).type(), rows.columns()[i], row));
                    }
                }
            }
        }
        return values;
    }
}
