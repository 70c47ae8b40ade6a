package dev.skep.formats.parquet;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.BatchWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/// Writes a column at a time, into parquet-java's pages and footer. Its layer that takes records and Hadoop's
/// configuration and codecs is not used.
final class ParquetWriter implements BatchWriter {
    private static final String SCHEMA_NAME = "hive_schema";

    private final List<Shredder> columns;
    private final MessageType schema;
    private final WriteOptions options;
    private final ParquetProperties properties;
    private final ParquetFileWriter file;
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private @Nullable ColumnChunkPageWriteStore pages;
    private long rows;

    private ParquetWriter(OutputStream out, List<Field> fields, WriteOptions options) throws IOException {
        this.options = options;
        this.columns = Lists.map(fields, field -> new Shredder(field, options));
        this.schema = new MessageType(SCHEMA_NAME, Lists.map(columns, Shredder::schema));
        ParquetProperties.Builder encodings = ParquetProperties.builder()
                .withPageSize(options.pageBytes())
                .withDictionaryEncoding(options.dictionaries())
                .withSizeStatisticsEnabled(false);
        for (String column : options.bloomFilterColumns()) {
            encodings.withBloomFilterEnabled(column, true).withAdaptiveBloomFilterEnabled(true);
        }
        this.properties = encodings.build();
        this.file = new ParquetFileWriter(
                new Target(out), schema, ParquetFileWriter.Mode.CREATE, options.rowGroupBytes(), 0, null, properties);
        file.start();
    }

    static BatchWriter create(
            OutputStream out, List<Field> fields, Map<String, String> properties, Environment environment) {
        try {
            return new ParquetWriter(out, fields, WriteOptions.of(properties, environment));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(Batch batch) {
        if (pages == null && batch.size() > 0) {
            startRowGroup();
        }
        for (int i = 0; i < chunks.size(); i++) {
            chunks.get(i).write(batch.flat(i));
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
            throw failure(e);
        }
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (ChunkWriter chunk : chunks) {
            bytes += chunk.retainedBytes();
        }
        return bytes;
    }

    /// Each column has a store of its own, since a store wants its columns to end each row together.
    private void startRowGroup() {
        pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(_ -> new PageCompressor(options.compression()))
                .withSchema(schema)
                .withAllocator(HeapByteBufferAllocator.getInstance())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .build();
        for (Shredder column : columns) {
            MessageType own = new MessageType(SCHEMA_NAME, column.schema());
            if (FlatWriter.takes(column.type())
                    && !options.bloomFilterColumns().contains(column.schema().getName())) {
                PageWriter target = pages.getPageWriter(own.getColumns().getFirst());
                chunks.add(new FlatWriter(column.type(), column.schema().asPrimitiveType(), target, options));
            } else {
                ColumnWriteStore store = properties.newColumnWriteStore(own, pages, pages);
                column.attach(Lists.map(own.getColumns(), store::getColumnWriter));
                chunks.add(new Shredded(column, store));
            }
        }
    }

    private void endRowGroup() {
        if (pages == null) {
            return;
        }
        try {
            file.startBlock(rows);
            chunks.forEach(ChunkWriter::flush);
            pages.flushToFileWriter(file);
            file.endBlock();
        } catch (IOException e) {
            throw failure(e);
        }
        chunks.clear();
        pages = null;
        rows = 0;
    }

    static SkepException failure(IOException cause) {
        return new SkepException(ErrorCode.FILE_SYSTEM, "Cannot write a Parquet file: " + cause.getMessage())
                .causedBy(cause);
    }

    private record Shredded(Shredder column, ColumnWriteStore store) implements ChunkWriter {
        @Override
        public void write(FlatVector values) {
            column.write(values, store);
        }

        @Override
        public void flush() {
            store.flush();
        }

        @Override
        public long retainedBytes() {
            return store.getBufferedSize();
        }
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
