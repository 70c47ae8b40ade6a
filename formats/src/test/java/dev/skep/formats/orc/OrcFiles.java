package dev.skep.formats.orc;

import dev.skep.core.Environment;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.formats.TestFiles;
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
        return TestFiles.write(new OrcFormat(properties), columns, values, ENVIRONMENT);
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
