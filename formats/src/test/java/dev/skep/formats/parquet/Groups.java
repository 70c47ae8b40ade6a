package dev.skep.formats.parquet;

import dev.skep.core.value.Binary;
import dev.skep.formats.InputFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;

/// Java values as records of parquet-java's example model, whose writer and reader are the oracles here.
final class Groups {
    private Groups() {}

    static List<Group> of(MessageType schema, List<List<Object>> columns) {
        List<Group> rows = new ArrayList<>();
        for (int row = 0; row < columns.getFirst().size(); row++) {
            Group group = new SimpleGroup(schema);
            for (int i = 0; i < columns.size(); i++) {
                add(group, i, columns.get(i).get(row));
            }
            rows.add(group);
        }
        return rows;
    }

    static InputFile write(
            Path path, MessageType schema, List<Group> rows, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        Files.deleteIfExists(path);
        try (var writer = options.apply(
                        ExampleParquetWriter.builder(new LocalOutputFile(path)).withType(schema))
                .build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        return InputFile.of("/data/sample.parquet", Files.readAllBytes(path));
    }

    private static void add(Group group, int field, Object value) {
        if (value == null) {
            return;
        }
        org.apache.parquet.schema.Type type = group.getType().getType(field);
        switch (value) {
            case List<?> items -> {
                Group inner = group.addGroup(field);
                boolean array = ((GroupType) type).getLogicalTypeAnnotation() != null;
                for (int i = 0; i < items.size(); i++) {
                    add(array ? inner.addGroup(0) : inner, array ? 0 : i, items.get(i));
                }
            }
            case Map<?, ?> entries -> {
                Group inner = group.addGroup(field);
                entries.forEach((key, item) -> {
                    Group entry = inner.addGroup(0);
                    add(entry, 0, key);
                    add(entry, 1, item);
                });
            }
            case BigDecimal number -> {
                byte[] digits = number.unscaledValue().toByteArray();
                byte[] padded = new byte[type.asPrimitiveType().getTypeLength()];
                Arrays.fill(padded, (byte) (number.signum() < 0 ? -1 : 0));
                System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
                add(group, field, new Binary(padded));
            }
            case Binary(byte[] bytes) ->
                group.add(field, org.apache.parquet.io.api.Binary.fromConstantByteArray(bytes));
            case String text -> group.add(field, text);
            case Boolean flag -> group.add(field, flag);
            case LocalDate date -> add(group, field, date.toEpochDay());
            case Instant time -> add(group, field, LocalDateTime.ofInstant(time, ZoneOffset.UTC));
            case LocalDateTime time -> {
                GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
                hybrid.clear();
                hybrid.set(time.getYear(), time.getMonthValue() - 1, time.getDayOfMonth());
                int day = (int) (hybrid.getTimeInMillis() / 86_400_000) + 2_440_588;
                group.add(field, new NanoTime(day, time.toLocalTime().toNanoOfDay()));
            }
            default -> {
                Number number = (Number) value;
                switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                    case INT32 -> group.add(field, number.intValue());
                    case INT64 -> group.add(field, number.longValue());
                    case FLOAT -> group.add(field, number.floatValue());
                    default -> group.add(field, number.doubleValue());
                }
            }
        }
    }
}
