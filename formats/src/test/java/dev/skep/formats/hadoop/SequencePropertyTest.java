package dev.skep.formats.hadoop;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.TestFiles;
import dev.skep.formats.text.DelimitedSerde;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Holds the reader and the writer to Hadoop's, with each codec that needs no native Hadoop library.
class SequencePropertyTest {
    private static final List<String> CODECS =
            List.of("DefaultCodec", "GzipCodec", "BZip2Codec", "SnappyCodec", "Lz4Codec");

    private static final List<Field> COLUMNS = TestFiles.columns("id:bigint,word:string");
    private static final FileFormat FORMAT = new SequenceFormat(DelimitedSerde.of(Map.of("field.delim", "|")));

    private final Configuration configuration = new Configuration(false);

    @Test
    void readsWhatHadoopWrites() throws IOException {
        Random random = new Random(1);
        configuration.setInt("io.seqfile.compress.blocksize", 20_000);
        for (String name : CODECS) {
            for (CompressionType type : CompressionType.values()) {
                CompressionCodec codec = codec(name);
                List<List<Object>> values = values(random, type == CompressionType.RECORD ? 20 : 3000);
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (SequenceFile.Writer writer = SequenceFile.createWriter(
                        configuration,
                        SequenceFile.Writer.stream(new FSDataOutputStream(bytes, null)),
                        SequenceFile.Writer.keyClass(LongWritable.class),
                        SequenceFile.Writer.valueClass(Text.class),
                        SequenceFile.Writer.metadata(
                                new SequenceFile.Metadata(new TreeMap<>(Map.of(new Text("by"), new Text("a test"))))),
                        SequenceFile.Writer.compression(type, codec))) {
                    for (String line : lines(values)) {
                        writer.append(new LongWritable(random.nextLong()), new Text(line));
                        if (random.nextInt(500) == 0) {
                            writer.sync();
                        }
                    }
                }
                InputFile file = InputFile.of("rows", bytes.toByteArray());
                TestFiles.assertSame(name + " " + type, COLUMNS, TestFiles.read(FORMAT, file, COLUMNS, UTC), values);
            }
        }
    }

    @Test
    void hadoopReadsWhatItWrites(@TempDir Path folder) throws IOException {
        Random random = new Random(2);
        for (String name : Lists.concat(CODECS, List.of(""))) {
            Settings settings = UTC.settings()
                    .with("hive.exec.compress.output", Boolean.toString(!name.isEmpty()))
                    .with("mapreduce.output.fileoutputformat.compress.codec", name);
            List<List<Object>> values = values(random, name.startsWith("BZip") ? 500 : 30_000);
            Path path = Files.write(
                    folder.resolve("rows"),
                    TestFiles.write(FORMAT, COLUMNS, values, Environment.of(settings, "ann", "default")));
            List<String> found = new ArrayList<>();
            try (RawLocalFileSystem disk = new RawLocalFileSystem()) {
                disk.initialize(URI.create("file:///"), configuration);
                try (SequenceFile.Reader reader = new SequenceFile.Reader(
                        configuration,
                        SequenceFile.Reader.stream(disk.open(new org.apache.hadoop.fs.Path(path.toUri()))),
                        SequenceFile.Reader.length(Files.size(path)))) {
                    Text value = new Text();
                    while (reader.next(new BytesWritable(), value)) {
                        found.add(value.toString());
                    }
                }
            }
            assertThat(found).as(name).isEqualTo(lines(values));
        }
    }

    private CompressionCodec codec(String name) {
        configuration.set("io.compression.codecs", "org.apache.hadoop.io.compress." + name);
        return new CompressionCodecFactory(configuration).getCodecByName(name);
    }

    /// Words may hold line breaks, which mean nothing in these files.
    private static List<List<Object>> values(Random random, int rows) {
        return List.of(
                random.longs(rows)
                        .<Object>mapToObj(id -> id >> random.nextInt(64))
                        .toList(),
                random.ints(rows, 0, 40)
                        .<Object>mapToObj(length ->
                                length == 7 ? null : "bïe\n".repeat(length % 13 == 0 ? 4 * length : length / 4))
                        .toList());
    }

    private static List<String> lines(List<List<Object>> values) {
        return IntStream.range(0, values.getFirst().size())
                .mapToObj(row -> values.get(0).get(row) + "|"
                        + Objects.requireNonNullElse(values.get(1).get(row), "\\N"))
                .toList();
    }
}
