package dev.skep.formats.parquet;

import static dev.skep.formats.TestFiles.UTC;
import static dev.skep.formats.TestFiles.columns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.formats.FormerNames;
import dev.skep.formats.InputFile;
import dev.skep.formats.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetSchemaTest {
    private static final ParquetFormat PARQUET = ParquetFormat.of(Map.of());

    @TempDir
    Path folder;

    /// Each repeated field occurs twice, and the leaves count up from the given number.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repeated int32 c;                                                          | 1 | array<int> | [1, 2]
            optional group c (LIST) { repeated int32 array; }                          | 1 | array<bigint> | [1, 2]
            optional group c (LIST) { repeated group bag { optional int32 x; } }       | 1 | array<int> | [1, 2]
            optional group c (LIST) { repeated group array { required int32 x; } }     | 1 | array<struct<x:int>> | [[1], [2]]
            optional group c (LIST) { repeated group array (LIST) { repeated int32 array; } } | 1 | array<array<int>> | [[1, 2], [3, 4]]
            repeated group c { required int32 x; optional int32 y; }                   | 1 | array<struct<Y:int,z:int>> | [[2, null], [4, null]]
            required group c (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } } | 1 | map<int,string> | {1=2, 3=4}
            optional group C { optional int32 x; }                                     | 1 | struct<other:int> | [null]
            required int32 c (UINT_32);                                                | -1 | bigint | 4294967295
            required int32 c (UINT_32);                                                | -1 | int | null
            required int64 c (UINT_64);                                                | -1 | decimal(20,0) | 18446744073709551615
            required int32 c (DECIMAL(5,2));                                           | 12345 | decimal(4,1) | 123.5
            required int64 c (DECIMAL(15,2));                                          | 12345 | decimal(30,4) | 123.4500
            required int64 c (DECIMAL(15,2));                                          | 12345 | double | 123.45
            required int64 c;                                                          | 300 | tinyint | null
            required int64 c (TIMESTAMP(MILLIS,false));                                | -1 | timestamp | 1969-12-31T23:59:59.999
            required int64 c (TIMESTAMP(NANOS,true));                                  | 5 | timestamp | 1970-01-01T01:00:00.000000005
            required int64 c (TIMESTAMP(MICROS,true));                                 | 5 | bigint | 5
            required int32 c (DATE);                                                   | -719164 | date | 0001-01-01
            """)
    void readsOtherWritersLayoutsAsTheTablesType(String field, long first, String type, String expected)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + field + " }");
        Group row = new SimpleGroup(schema);
        fill(row, new AtomicLong(first));
        InputFile file = Groups.write(folder.resolve("a"), schema, List.of(row), UnaryOperator.identity());
        Environment oslo = TestFiles.environment("hive.local.time.zone", "Europe/Oslo");
        assertThat(TestFiles.read(PARQUET, file, columns("c:" + type), oslo)).hasToString("[[" + expected + "]]");
    }

    @Test
    void aRenamedColumnKeepsItsValuesEvenIfItsOldNameIsUsedAgain() {
        InputFile old = InputFile.of("old", TestFiles.write(PARQUET, columns("a:int"), List.of(List.of(1L)), UTC));
        ParquetFormat renamed =
                ParquetFormat.of(FormerNames.afterRename(FormerNames.afterRename(Map.of(), "a", "b"), "b", "c"));
        List<Field> now = columns("c:int,a:int");
        InputFile recent = InputFile.of("new", TestFiles.write(renamed, now, List.of(List.of(2L), List.of(3L)), UTC));
        assertThat(TestFiles.read(renamed, old, now, UTC)).hasToString("[[1], [null]]");
        assertThat(TestFiles.read(renamed, recent, now, UTC)).hasToString("[[2], [3]]");
        assertThat(TestFiles.read(renamed, old, now, TestFiles.environment("skep.quirks", "true")))
                .hasToString("[[null], [1]]");
    }

    @Test
    void aColumnCanTakeOverAnotherRenamedOnesName() {
        byte[] old = TestFiles.write(PARQUET, columns("a:int,b:int"), List.of(List.of(1L), List.of(2L)), UTC);
        ParquetFormat renamed =
                ParquetFormat.of(FormerNames.afterRename(FormerNames.afterRename(Map.of(), "b", "c"), "a", "b"));
        assertThat(TestFiles.read(renamed, InputFile.of("old", old), columns("b:int,c:int"), UTC))
                .hasToString("[[1], [2]]");
    }

    @Test
    void timestampsKeepTheirWallTimeAcrossZones() {
        List<List<LocalDateTime>> times = List.of(List.of(
                LocalDateTime.parse("0001-01-01T00:00"),
                LocalDateTime.parse("1850-06-01T12:00:00.000000001"),
                LocalDateTime.parse("2024-07-01T23:30")));
        byte[] bytes = TestFiles.write(
                PARQUET, columns("t:timestamp"), times, TestFiles.environment("hive.local.time.zone", "Asia/Tokyo"));
        assertThat(TestFiles.read(PARQUET, InputFile.of("a", bytes), columns("t:timestamp"), UTC))
                .isEqualTo(times);
    }

    @Test
    void aTypeThatCannotBeReadIsAnError() {
        InputFile file = InputFile.of("/t/a", TestFiles.write(PARQUET, columns("a:int"), List.of(List.of(1L)), UTC));
        assertThatThrownBy(() -> TestFiles.read(PARQUET, file, columns("a:array<int>"), UTC))
                .hasMessage("Cannot read column a of /t/a: the table wants array<int> where the file's field a is int");
    }

    @Test
    void theOldestLevelsHaveTheirHighBitFirst() {
        HybridDecoder decoder = new HybridDecoder();
        decoder.startHighBitFirst(new byte[] {0b0000_0101, 0b0011_1001, 0b0111_0111}, 0, 8, 3);
        int[] levels = new int[8];
        decoder.read(levels, 0, 8);
        assertThat(levels).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    private static void fill(Group group, AtomicLong next) {
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            org.apache.parquet.schema.Type type = group.getType().getType(field);
            for (int i = type.isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED) ? 2 : 1; i > 0; i--) {
                if (!type.isPrimitive()) {
                    fill(group.addGroup(field), next);
                } else if (type.asPrimitiveType().getPrimitiveTypeName().javaType == int.class) {
                    group.add(field, (int) next.getAndIncrement());
                } else {
                    group.add(field, next.getAndIncrement());
                }
            }
        }
    }
}
