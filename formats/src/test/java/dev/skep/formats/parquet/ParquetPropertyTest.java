package dev.skep.formats.parquet;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.TestFiles;
import dev.skep.formats.parquet.write.HiveSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetPropertyTest {
    private static final ParquetFormat PARQUET = ParquetFormat.of(Map.of());
    private static final List<String> CODECS = List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW", "LZ4");

    @TempDir
    Path folder;

    private record Sample(Random random, List<Field> columns, List<List<Object>> values, MessageType schema) {
        static Sample of(int seed, int mostRows) {
            Random random = new Random(seed);
            RandomColumns source = new RandomColumns(random);
            List<Field> columns = Lists.filter(
                    source.fields(6, 3), column -> !column.toString().contains("uniontype"));
            int rows = random.nextInt(mostRows / 2, mostRows);

            return new Sample(
                    random,
                    columns,
                    Lists.map(columns, column -> source.values(column.type(), rows)),
                    HiveSchema.of(columns, 0));
        }

        ExampleParquetWriter.Builder anyEncoding(ExampleParquetWriter.Builder builder) {
            boolean split = random.nextInt(3) == 0;
            schema.getPaths().forEach(path -> builder.withByteStreamSplitEncoding(String.join(".", path), split));
            return builder.withWriterVersion(
                            random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                    .withDictionaryEncoding(random.nextInt(3) > 0)
                    .withDictionaryPageSize(1 << random.nextInt(8, 21))
                    .withPageSize(1 << random.nextInt(8, 21))
                    .withPageRowCountLimit(random.nextInt(100, 100_000))
                    .withExtraMetaData(Map.of(Provenance.HIVE_PROLEPTIC_DATES, "true"));
        }
    }

    @Test
    void readsWhatParquetJavaWrites() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Sample sample = Sample.of(seed, seed % 20 == 0 ? 140_000 : 3000);
            CompressionCodecName codec = CompressionCodecName.valueOf(CODECS.get(seed / 2 % CODECS.size()));
            long groupBytes = seed % 4 == 1 ? 20_000 : 1 << 27;
            InputFile file = Groups.write(
                    folder.resolve("a"),
                    sample.schema(),
                    Groups.of(sample.schema(), sample.values()),
                    builder -> sample.anyEncoding(builder)
                            .withCompressionCodec(codec)
                            .withRowGroupSize(groupBytes));
            List<List<Object>> read = TestFiles.read(PARQUET, file, sample.columns(), UTC);
            TestFiles.assertSame("seed " + seed, sample.columns(), read, sample.values());
            checkStatistics(file, sample);
        }
    }

    @Test
    void parquetJavaReadsWhatIsWritten() throws IOException {
        for (int seed = 100; seed < 124; seed++) {
            Sample sample = Sample.of(seed, seed % 12 == 0 ? 60_000 : 9000);
            ParquetFormat format = ParquetFormat.of(Map.of(
                    "parquet.compression",
                    CODECS.get(seed % 6),
                    "parquet.block.size",
                    seed % 2 == 0 ? "128m" : "64k",
                    "parquet.page.size",
                    "4k"));
            Path path =
                    Files.write(folder.resolve("a"), TestFiles.write(format, sample.columns(), sample.values(), UTC));
            Iterator<Group> expected =
                    Groups.of(sample.schema(), sample.values()).iterator();
            ParquetReadOptions options =
                    ParquetReadOptions.builder().usePageChecksumVerification().build();
            try (ParquetFileReader file = ParquetFileReader.open(new LocalInputFile(path), options)) {
                for (PageReadStore pages = file.readNextRowGroup(); pages != null; pages = file.readNextRowGroup()) {
                    RecordReader<Group> rows = new ColumnIOFactory()
                            .getColumnIO(sample.schema())
                            .getRecordReader(pages, new GroupRecordConverter(sample.schema()));
                    for (long row = 0; row < pages.getRowCount(); row++) {
                        assertThat(rows.read().toString())
                                .isEqualTo(expected.next().toString());
                    }
                }
            }
            assertThat(expected).isExhausted();
            checkStatistics(InputFile.of("a", Files.readAllBytes(path)), sample);
        }
    }

    @Test
    void damageGivesRowsOrAnErrorThatNamesTheFile() throws IOException {
        int refused = 0;
        for (int seed = 200; seed < 230; seed++) {
            Sample sample = Sample.of(seed, 200);
            InputFile sound = Groups.write(
                    folder.resolve("a"),
                    sample.schema(),
                    Groups.of(sample.schema(), sample.values()),
                    builder -> sample.anyEncoding(builder).withPageWriteChecksumEnabled(false));
            for (int attempt = 0; attempt < 300; attempt++) {
                Random random = sample.random();
                byte[] bytes = sound.read(0, attempt == 0 ? (int) sound.length() / 2 : (int) sound.length());
                for (int edits = random.nextInt(1, 5); edits > 0; edits--) {
                    bytes[random.nextInt(bytes.length)] ^=
                            (byte) (random.nextBoolean() ? random.nextInt() : 1 << random.nextInt(8));
                }
                try {
                    TestFiles.read(PARQUET, InputFile.of(sound.name(), bytes), sample.columns(), UTC);
                } catch (SkepException e) {
                    assertThat(e).hasMessageContaining(sound.name());
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(1000);
    }

    private static void checkStatistics(InputFile file, Sample sample) {
        DataFile opened = PARQUET.open(file);
        for (int field = 0; field < sample.columns().size(); field++) {
            Type type = sample.columns().get(field).type();
            int from = 0;
            for (int split = 0; split < opened.splits().size(); split++) {
                List<Object> values = sample.values()
                        .get(field)
                        .subList(from, from + (int) opened.splits().get(split).rows());
                from += values.size();
                ColumnStatistics statistics = opened.statistics(split, field, TestFiles.all(sample.columns(), UTC));
                assertThat(statistics.nulls()).isIn(-1L, (long) Collections.frequency(values, null));
                if (statistics.range() != null) {
                    VectorBuilder builder = VectorBuilder.of(type);
                    values.forEach(value -> Values.append(type, builder, value));
                    assertThat(statistics.range()).isEqualTo(LongRange.of((LongVector) builder.build()));
                }
            }
        }
    }
}
