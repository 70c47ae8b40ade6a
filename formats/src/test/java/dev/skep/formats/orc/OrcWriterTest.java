package dev.skep.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.impl.OrcIndex;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// orc-core finds in Skep's files what it finds in its own. `-Dseeds=N` runs more cases.
class OrcWriterTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 32));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void valuesIndexAndStatisticsAreOrcCores(int seed) throws IOException {
        Random random = new Random(seed * 6151L);
        RandomColumns source = new RandomColumns(random);
        List<Field> columns = source.fields(6, 2);
        int rows = seed % 16 == 0 ? 25_000 : 1 + random.nextInt(seed % 3 == 0 ? 20 : 6000);
        List<List<Object>> values = Lists.map(columns, column -> source.values(column.type(), rows));
        // orc-core cannot seek in a file with Bloom filters unless it also searches.
        boolean hasFilters = seed % 5 == 1;
        Map<String, String> properties = Map.of(
                "orc.compress",
                        List.of("NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD").get(seed % 6),
                "orc.compress.size", List.of("300", "5000", "262144").get(random.nextInt(3)),
                "orc.dictionary.key.threshold", List.of("0", "0.8", "1").get(random.nextInt(3)),
                "orc.row.index.stride", rows > 10_000 ? "12001" : "1001",
                "orc.bloom.filter.columns", hasFilters ? "f0,F1,f2" : "");
        byte[] bytes = OrcFiles.write(columns, values, properties);

        TestFiles.assertSame(properties.toString(), columns, OrcFiles.read(bytes, columns), values);
        try (Reader ours = OrcCore.open(bytes, folder.resolve("ours"));
                Reader theirs = OrcCore.open(OrcCore.write(columns, values, properties), folder.resolve("theirs"));
                RecordReaderImpl ourRows = (RecordReaderImpl) ours.rows();
                RecordReaderImpl theirRows = (RecordReaderImpl) theirs.rows()) {
            assertThat(ours.getSchema()).isEqualTo(theirs.getSchema());
            List<String> expected = next(theirs, theirRows, rows);
            assertThat(next(ours, ourRows, rows)).isEqualTo(expected);
            for (int row = (rows - 1) / ours.getRowIndexStride() * ours.getRowIndexStride();
                    row >= 0 && !hasFilters;
                    row -= ours.getRowIndexStride()) {
                ourRows.seekToRow(row);
                int count = Math.min(600, rows - row);
                assertThat(next(ours, ourRows, count)).isEqualTo(expected.subList(row, row + count));
            }
            assertSameStatistics(
                    ours.getFileTail().getFooter().getStatisticsList(),
                    theirs.getFileTail().getFooter().getStatisticsList());
            boolean[] all = new boolean[ours.getSchema().getMaximumId() + 1];
            Arrays.fill(all, true);
            assertSameIndex(ourRows.readRowIndex(0, all, all), theirRows.readRowIndex(0, all, all));
        }
    }

    @Test
    void stripesEndAtTheirSizeOrRowCount() throws IOException {
        List<Field> columns = OrcFiles.columns("id:bigint");
        List<List<Object>> values =
                List.of(new Random(1).longs(20_000).<Object>mapToObj(id -> id).toList());
        for (Map<String, String> limit :
                List.of(Map.of("orc.stripe.row.count", "4096"), Map.of("orc.stripe.size", "30k"))) {
            byte[] bytes = OrcFiles.write(columns, values, limit);
            try (Reader reader = OrcCore.open(bytes, folder.resolve("file"))) {
                assertThat(reader.getStripeStatistics()).hasSize(5);
            }
            assertThat(OrcFiles.read(bytes, columns)).isEqualTo(values);
        }
    }

    @Test
    void aFileMayLackRowsOrAnIndex() throws IOException {
        List<Field> columns = OrcFiles.columns("name:string");
        for (List<String> names : List.of(List.<String>of(), List.of("Maud", "Maud"))) {
            byte[] bytes = OrcFiles.write(columns, List.of(names), Map.of("orc.create.index", "false"));
            try (Reader reader = OrcCore.open(bytes, folder.resolve("file"));
                    RecordReader rows = reader.rows()) {
                assertThat(reader.getRowIndexStride()).isZero();
                assertThat(next(reader, rows, 10)).isEqualTo(Lists.map(names, name -> "\"" + name + "\","));
            }
        }
    }

    @Test
    void longTextsHaveShortBounds() throws IOException {
        List<String> texts = List.of("a" + "é".repeat(2000), "z".repeat(2000));
        byte[] bytes = OrcFiles.write(OrcFiles.columns("note:string"), List.of(texts), Map.of());
        try (Reader reader = OrcCore.open(bytes, folder.resolve("file"))) {
            StringColumnStatistics bounds = (StringColumnStatistics) reader.getStatistics()[1];
            assertThat(bounds.getLowerBound()).isEqualTo("a" + "é".repeat(511));
            assertThat(bounds.getUpperBound()).isEqualTo("z".repeat(1023) + "{");
        }
    }

    @Test
    void aFileOfEventsListsTheLastIdOfEachStripe() throws IOException {
        List<Field> row = OrcFiles.columns("name:string");
        List<Field> columns = AcidEvents.columns(row);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BatchWriter writer =
                new OrcFormat(Map.of("orc.stripe.row.count", "2")).createForEvents(out, row, TestFiles.UTC);
        for (long number = 0; number < 3; number++) {
            List<Object> event = List.of(AcidEvents.INSERT, 7L, 9L, number, 7L, List.of("Maud"));
            Column[] vectors = new Column[columns.size()];
            Arrays.setAll(vectors, i -> Values.vectorOf(columns.get(i).type(), event.get(i)));
            writer.write(Batch.of(1, Scratch.HEAP, vectors));
        }
        writer.finish();
        try (Reader reader = OrcCore.open(out.toByteArray(), folder.resolve("file"))) {
            assertThat(Lists.map(
                            reader.getMetadataKeys(),
                            key -> key + "=" + StandardCharsets.UTF_8.decode(reader.getMetadataValue(key))))
                    .containsExactly(
                            "hive.acid.key.index=7,9,1;7,9,2;", "hive.acid.stats=3,0,0", "hive.acid.version=2");
        }
    }

    @Test
    void aBadPropertyIsNamed() {
        assertThatThrownBy(() -> OrcFiles.write(
                        OrcFiles.columns("id:int"), List.of(List.of()), Map.of("orc.bloom.filter.fpp", "2")))
                .isInstanceOf(SkepException.class)
                .hasMessage("orc.bloom.filter.fpp cannot be '2'");
    }

    private static List<String> next(Reader file, RecordReader reader, int count) throws IOException {
        List<String> rows = new ArrayList<>();
        VectorizedRowBatch batch = file.getSchema().createRowBatch(200);
        while (rows.size() < count && reader.nextBatch(batch)) {
            for (int row = 0; row < batch.size && rows.size() < count; row++) {
                StringBuilder text = new StringBuilder();
                for (var column : batch.cols) {
                    column.stringifyValue(text, row);
                    text.append(',');
                }
                rows.add(text.toString());
            }
        }
        return rows;
    }

    private static void assertSameIndex(OrcIndex ours, OrcIndex theirs) {
        for (int column = 0; column < ours.getRowGroupIndex().length; column++) {
            assertSameStatistics(
                    Lists.map(ours.getRowGroupIndex()[column].getEntryList(), OrcProto.RowIndexEntry::getStatistics),
                    Lists.map(theirs.getRowGroupIndex()[column].getEntryList(), OrcProto.RowIndexEntry::getStatistics));
            if (ours.getBloomFilterIndex()[column] != null) {
                assertThat(ours.getBloomFilterIndex()[column]).isEqualTo(theirs.getBloomFilterIndex()[column]);
            }
        }
    }

    private static void assertSameStatistics(
            List<OrcProto.ColumnStatistics> ours, List<OrcProto.ColumnStatistics> theirs) {
        assertThat(ours).hasSameSizeAs(theirs);
        for (int i = 0; i < ours.size(); i++) {
            assertThat(comparable(ours.get(i))).isEqualTo(comparable(theirs.get(i)));
        }
    }

    /// Without what a writer may leave out, or spell in two ways.
    private static OrcProto.ColumnStatistics comparable(OrcProto.ColumnStatistics stored) {
        OrcProto.ColumnStatistics.Builder kept = stored.toBuilder().clearBytesOnDisk();
        if (stored.hasDecimalStatistics()) {
            kept.getDecimalStatisticsBuilder().clearSum();
        }
        if (stored.hasDoubleStatistics()) {
            kept.getDoubleStatisticsBuilder().clearSum();
        }
        if (stored.hasTimestampStatistics()) {
            kept.getTimestampStatisticsBuilder().clearMinimumNanos().clearMaximumNanos();
        }
        if (stored.getIntStatistics().getMinimum() < Integer.MIN_VALUE
                || stored.getIntStatistics().getMaximum() > Integer.MAX_VALUE) {
            kept.getIntStatisticsBuilder().clearSum();
        }
        if (stored.hasCollectionStatistics()) {
            // orc-core's figures are wrong: it can count elements in a column of NULLs.
            kept.getCollectionStatisticsBuilder().clear();
        }
        return kept.build();
    }
}
