package dev.skep.formats.parquet.write;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.parquet.Provenance;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/// Writes a column at a time, into parquet-java's pages and footer. Its layers that take records or single values, and
/// Hadoop's configuration and codecs, are not used.
public final class ParquetWriter implements BatchWriter {
    private final List<Field> fields;
    private final MessageType schema;
    private final WriteOptions options;
    private final ParquetProperties properties;
    private final ParquetFileWriter file;
    /// Those of the present row group.
    private final List<Shredder> columns = new ArrayList<>();

    private final List<LeafWriter> leaves = new ArrayList<>();
    private @Nullable ColumnChunkPageWriteStore pages;
    private long rows;

    private ParquetWriter(OutputStream out, List<Field> fields, WriteOptions options) throws IOException {
        this.options = options;
        this.fields = fields;
        this.schema = HiveSchema.of(fields, options.ticksPerSecond());
        this.properties =
                ParquetProperties.builder().withSizeStatisticsEnabled(false).build();
        this.file = new ParquetFileWriter(
                new Target(out), schema, ParquetFileWriter.Mode.CREATE, options.rowGroupBytes(), 0, null, properties);
        file.start();
    }

    public static BatchWriter create(
            OutputStream out, List<Field> fields, Map<String, String> properties, Environment environment) {
        try {
            return new ParquetWriter(out, fields, WriteOptions.of(properties, environment));
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }

    @Override
    public void write(Batch batch) {
        if (pages == null && batch.size() > 0) {
            startRowGroup();
        }
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).write(batch.flat(i), batch.scratch());
        }
        for (LeafWriter leaf : leaves) {
            leaf.endRows(batch.size());
        }
        rows += batch.size();
        if (retainedBytes() >= options.rowGroupBytes() || rows >= WriteOptions.MOST_GROUP_ROWS) {
            endRowGroup();
        }
    }

    @Override
    public void finish() {
        endRowGroup();
        try {
            file.end(Map.of(
                    Provenance.HIVE_ZONE, options.zone().getId(),
                    Provenance.HIVE_PROLEPTIC_DATES, "true",
                    Provenance.HIVE_LEGACY_ZONES, "false"));
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (LeafWriter leaf : leaves) {
            bytes += leaf.retainedBytes();
        }
        return bytes;
    }

    private void startRowGroup() {
        pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(_ -> new PageCompressor(options.compression()))
                .withSchema(schema)
                .withAllocator(HeapByteBufferAllocator.getInstance())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .build();
        Iterator<ColumnDescriptor> described = schema.getColumns().iterator();
        for (Field field : fields) {
            int first = leaves.size();
            for (Type type : Shredder.leafTypes(field.type())) {
                leaves.add(new LeafWriter(type, described.next(), pages, options));
            }
            columns.add(new Shredder(field, List.copyOf(leaves.subList(first, leaves.size()))));
        }
    }

    private void endRowGroup() {
        if (pages == null) {
            return;
        }
        try {
            file.startBlock(rows);
            leaves.forEach(LeafWriter::flush);
            pages.flushToFileWriter(file);
            file.endBlock();
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
        columns.clear();
        leaves.clear();
        pages = null;
        rows = 0;
    }

    private static final class Target extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        Target(OutputStream out) {
            this.out = new java.io.BufferedOutputStream(out);
        }

        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int oneByte) throws IOException {
            out.write(oneByte);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
