package dev.skep.formats.container;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.TestFiles;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.hadoop.RcFormat;
import dev.skep.formats.hadoop.SequenceFormat;
import dev.skep.formats.serde.LazyBinarySerde;
import dev.skep.formats.text.DelimitedSerde;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/// What SequenceFile, RCFile and Avro have in common: splits, and what becomes of damage.
class ContainerTest {
    private static final List<Field> COLUMNS =
            TestFiles.columns("id:bigint,word:string,price:decimal(20,3),born:date,tags:array<struct<a:int,b:string>>");

    private static final List<FileFormat> BINARY = List.of(
            new SequenceFormat(LazyBinarySerde.INSTANCE), new RcFormat(LazyBinarySerde.INSTANCE), new AvroFormat(""));

    private static final List<FileFormat> ALL = Lists.concat(
            BINARY,
            List.of(new SequenceFormat(DelimitedSerde.of(Map.of())), new RcFormat(DelimitedSerde.of(Map.of()))));

    @Test
    void everyRowBelongsToOneSplitWhereverTheFileIsCut() {
        List<Field> columns = TestFiles.columns("id:bigint,filler:string");
        int rows = 14_000;
        List<Object> ids = LongStream.range(0, rows).<Object>mapToObj(id -> id).toList();
        List<List<Object>> values = List.of(ids, Collections.nCopies(rows, "x".repeat(700)));
        ReadRequest request = new ReadRequest(columns, List.of(0), UTC);
        Random random = new Random(1);
        for (FileFormat format : ALL) {
            InputFile file = InputFile.of("rows", TestFiles.write(format, columns, values, UTC));
            SyncedFile opened = (SyncedFile) format.open(file);
            assertThat(opened.splits()).hasSize(3);
            assertThat(TestFiles.read(opened, file, request).getFirst()).isEqualTo(ids);

            // Cuts at every byte around the start of a late block, and so within its marker, and some at random.
            ReadRequest offsets = new ReadRequest(columns, List.of(columns.size()), UTC);
            long block = (Long) TestFiles.read(opened, file, offsets).getFirst().getLast();
            long start = opened.splits().getFirst().offset();
            for (int i = 0; i < 32; i++) {
                long cut = i < 24 ? block - i : random.nextLong(start + 1, file.length());
                long count = count(opened.read(file, new Split(start, cut - start, Split.UNKNOWN_ROWS), request))
                        + count(opened.read(file, new Split(cut, file.length() - cut, Split.UNKNOWN_ROWS), request));
                assertThat(count).as("%s cut at %d", format, cut).isEqualTo(rows);
            }
        }
    }

    @Test
    void binaryRowsOfAnyTypeReadBackUnchanged() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            RandomColumns generator = new RandomColumns(random);
            List<Field> columns = generator.fields(random.nextInt(1, 20), 3);
            int rows = random.nextInt(1, 300);
            List<List<Object>> values = Lists.map(columns, column -> generator.values(column.type(), rows));
            // On its own, an empty value of most types is NULL, so the RCFile gets each column inside a struct.
            List<Field> wrapped =
                    Lists.map(columns, column -> new Field(column.name(), new StructType(List.of(column))));
            List<List<Object>> members = Lists.map(
                    values,
                    column -> column.stream()
                            .<Object>map(Collections::singletonList)
                            .toList());
            String codec = StreamCodec.values()[seed % StreamCodec.values().length].name();
            Environment environment = seed % 3 == 0 ? UTC : compressing(codec, "null");
            assertReadsBack("seed " + seed, BINARY.get(0), columns, values, environment);
            assertReadsBack("seed " + seed, BINARY.get(1), wrapped, members, environment);
        }
    }

    @Test
    void damageGivesRowsOrAnErrorThatNamesTheFile() {
        Random random = new Random(2);
        RandomColumns generator = new RandomColumns(random);
        List<Environment> codecs = List.of(
                UTC,
                compressing("deflate", "deflate"),
                compressing("snappy", "snappy"),
                compressing("zstd", "zstandard"));
        int refused = 0;
        for (FileFormat format : ALL) {
            for (Environment environment : codecs) {
                List<List<Object>> values = Lists.map(COLUMNS, column -> generator.values(column.type(), 60));
                byte[] sound = TestFiles.write(format, COLUMNS, values, lenient(environment));
                for (int round = 0; round < 150; round++) {
                    try {
                        TestFiles.read(format, InputFile.of("broken", damage(sound, random)), COLUMNS, UTC);
                    } catch (SkepException e) {
                        assertThat(e.code()).isEqualTo(ErrorCode.BAD_FILE);
                        assertThat(e).hasMessageContaining("broken");
                        refused++;
                    }
                }
            }
        }
        assertThat(refused).isGreaterThan(1500);
    }

    @Test
    void aFileThatLacksItsEndIsRefused() {
        List<Field> columns = TestFiles.columns("word:string");
        for (FileFormat format : ALL) {
            byte[] sound = TestFiles.write(format, columns, List.of(List.of("a word of some twenty letters")), UTC);
            for (int missing = 1; missing <= 20; missing++) {
                InputFile file = InputFile.of("short", Arrays.copyOf(sound, sound.length - missing));
                assertThatThrownBy(() -> TestFiles.read(format, file, columns, UTC))
                        .hasMessageStartingWith("Cannot read short: ");
            }
        }
    }

    private static void assertReadsBack(
            String context,
            FileFormat format,
            List<Field> columns,
            List<List<Object>> values,
            Environment environment) {
        InputFile file = InputFile.of("rows", TestFiles.write(format, columns, values, environment));
        TestFiles.assertSame(context, columns, TestFiles.read(format, file, columns, UTC), values);
        int last = columns.size() - 1;
        ReadRequest request = new ReadRequest(columns, List.of(last), UTC);
        assertThat(TestFiles.read(format.open(file), file, request).getFirst())
                .as(context)
                .isEqualTo(values.get(last));
    }

    private static byte[] damage(byte[] sound, Random random) {
        byte[] bytes = Arrays.copyOf(sound, random.nextInt(8) == 0 ? random.nextInt(1, sound.length) : sound.length);
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(bytes.length);
            int length = random.nextInt(4) == 0 ? random.nextInt(1, 9) : 1;
            int value =
                    random.nextBoolean() ? random.nextInt() : new int[] {0, 0x7F, 0x80, 0x88, 0xFF}[random.nextInt(5)];
            Arrays.fill(bytes, at, Math.min(bytes.length, at + length), (byte) value);
        }
        return bytes;
    }

    private static long count(SplitReader reader) {
        long count = 0;
        for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
            count += rows.count();
        }
        return count;
    }

    private static Environment compressing(String hadoopCodec, String avroCodec) {
        Settings settings = UTC.settings()
                .with("hive.exec.compress.output", "true")
                .with("mapreduce.output.fileoutputformat.compress.codec", hadoopCodec)
                .with("avro.output.codec", avroCodec);
        return Environment.of(settings, "ann", "default");
    }

    private static Environment lenient(Environment environment) {
        return Environment.of(environment.settings().with("skep.quirks", "true"), "ann", "default");
    }
}
