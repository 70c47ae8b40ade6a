package dev.skep.formats.orc.write;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.orc.AcidEvents;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/// Writes a file: each stripe when it is full, and then the tail. Timestamps go out in UTC and dates in the proleptic
/// calendar, which are the forms that lose nothing.
public final class OrcWriter implements BatchWriter {
    private static final String MAGIC = "ORC";

    /// Readers trust statistics and Bloom filters by the writer and its version. These files follow the Java library's
    /// rules as of this version, and old readers know no other writer.
    private static final int JAVA_WRITER = 0;

    private static final int WRITER_VERSION = 9;

    private final OutputStream out;
    private final StructType row;
    private final Schema schema;
    private final WriteOptions options;
    private final @Nullable EventIndex events;
    private final List<Statistics> ofFile;
    private final OrcProto.Metadata.Builder metadata = OrcProto.Metadata.newBuilder();
    private final OrcProto.Footer.Builder footer = OrcProto.Footer.newBuilder();

    /// Those of the present stripe, in the order of the schema. There are none until it has a row.
    private final List<ColumnWriter> columns = new ArrayList<>();

    private long stripeRows;
    private long position = MAGIC.length();

    private OrcWriter(
            OutputStream out,
            List<Field> fields,
            Map<String, String> properties,
            Environment environment,
            @Nullable EventIndex events) {
        this.out = new BufferedOutputStream(out);
        this.row = new StructType(fields);
        this.schema = Schema.of(row);
        this.options = WriteOptions.of(properties, environment, schema.types().size());
        this.events = events;
        this.ofFile = Lists.map(schema.types(), Statistics::new);
        try {
            this.out.write(MAGIC.getBytes(StandardCharsets.US_ASCII));
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }

    public static BatchWriter forRows(
            OutputStream out, List<Field> columns, Map<String, String> properties, Environment environment) {
        return new OrcWriter(out, columns, properties, environment, null);
    }

    /// For batches that have the [AcidEvents#columns] around `columns`.
    public static BatchWriter forEvents(
            OutputStream out, List<Field> columns, Map<String, String> properties, Environment environment) {
        return new OrcWriter(out, AcidEvents.columns(columns), properties, environment, new EventIndex());
    }

    @Override
    public void write(Batch batch) {
        List<FlatVector> vectors = new ArrayList<>();
        for (int i = 0; i < row.fields().size(); i++) {
            vectors.add(batch.flat(i));
        }
        StructVector all = new StructVector(batch.size(), vectors, null);
        for (int from = 0; from < batch.size(); ) {
            int count =
                    Math.clamp(Math.min(options.stripeRows() - stripeRows, rowsLeftInGroup()), 1, batch.size() - from);
            write(all.slice(from, count, batch.scratch()), batch.scratch());
            from += count;
        }
    }

    @Override
    public void finish() {
        endStripe();
        try {
            writeTail();
            out.close();
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (ColumnWriter column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    /// @param rows all of one group and one stripe
    private void write(StructVector rows, Scratch scratch) {
        if (columns.isEmpty()) {
            list(events == null ? ColumnWriter.of(row, "", options) : eventWriter());
        } else if (rowsLeftInGroup() == options.groupRows()) {
            columns.forEach(ColumnWriter::endGroup);
        }
        if (events != null) {
            events.note(rows);
        }
        columns.getFirst().write(rows, scratch);
        stripeRows += rows.size();
        long length = 0;
        for (ColumnWriter column : columns) {
            length += column.length();
        }
        if (stripeRows >= options.stripeRows() || length >= options.stripeBytes()) {
            endStripe();
        }
    }

    /// Properties and messages name the table's columns, not the members of an event's `row`.
    private ColumnWriter eventWriter() {
        List<ColumnWriter> members = Lists.map(
                row.fields(),
                field ->
                        ColumnWriter.of(field.type(), field.type() instanceof StructType ? "" : field.name(), options));
        return new NestedWriter.Structs(row, members, options);
    }

    private void list(ColumnWriter column) {
        columns.add(column);
        column.children().forEach(this::list);
    }

    private long rowsLeftInGroup() {
        return options.groupRows() == 0 ? Long.MAX_VALUE : options.groupRows() - stripeRows % options.groupRows();
    }

    private void endStripe() {
        if (columns.isEmpty()) {
            return;
        }
        columns.forEach(ColumnWriter::endGroup);
        try {
            writeStripe();
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
        OrcProto.StripeStatistics.Builder statistics = OrcProto.StripeStatistics.newBuilder();
        for (int i = 0; i < columns.size(); i++) {
            statistics.addColStats(columns.get(i).stripeStatistics().message());
            ofFile.get(i).add(columns.get(i).stripeStatistics());
        }
        metadata.addStripeStats(statistics);
        if (events != null) {
            events.endStripe();
        }
        columns.clear();
        stripeRows = 0;
    }

    private void writeStripe() throws IOException {
        List<List<StreamWriter>> data = Lists.map(columns, ColumnWriter::finish);
        List<List<StreamWriter>> index = options.groupRows() == 0 ? List.of() : Lists.map(columns, ColumnWriter::index);
        OrcProto.StripeFooter.Builder contents = OrcProto.StripeFooter.newBuilder()
                .addAllColumns(Lists.map(columns, ColumnWriter::describe))
                .setWriterTimezone("UTC");
        footer.setNumberOfRows(footer.getNumberOfRows() + stripeRows)
                .addStripes(OrcProto.StripeInformation.newBuilder()
                        .setNumberOfRows(stripeRows)
                        .setOffset(position)
                        .setIndexLength(writeStreams(index, contents))
                        .setDataLength(writeStreams(data, contents))
                        .setFooterLength(writeMessage(contents.build().toByteArray())));
    }

    /// Returns their length.
    private long writeStreams(List<List<StreamWriter>> byColumn, OrcProto.StripeFooter.Builder contents)
            throws IOException {
        long start = position;
        for (int column = 0; column < byColumn.size(); column++) {
            for (StreamWriter stream : byColumn.get(column)) {
                contents.addStreams(OrcProto.Stream.newBuilder()
                        .setColumn(column)
                        .setKind(stream.kind)
                        .setLength(stream.length()));
                stream.writeTo(out);
                position += stream.length();
            }
        }
        return position - start;
    }

    /// Returns its length.
    private long writeMessage(byte[] message) throws IOException {
        StreamWriter stream = StreamWriter.holding(OrcProto.Stream.Kind.DATA, message, options);
        stream.writeTo(out);
        position += stream.length();
        return stream.length();
    }

    private void writeTail() throws IOException {
        schema.messages().forEach(footer::addTypes);
        if (events != null) {
            events.addTo(footer);
        }
        footer.setHeaderLength(MAGIC.length())
                .setContentLength(position)
                .addAllStatistics(Lists.map(ofFile, Statistics::message))
                .setRowIndexStride(options.groupRows())
                .setCalendar(OrcProto.CalendarKind.PROLEPTIC_GREGORIAN)
                .setWriter(JAVA_WRITER)
                .setSoftwareVersion("Skep");
        byte[] postScript = OrcProto.PostScript.newBuilder()
                .setMetadataLength(writeMessage(metadata.build().toByteArray()))
                .setFooterLength(writeMessage(footer.build().toByteArray()))
                .setCompression(options.compression())
                .setCompressionBlockSize(options.chunkBytes())
                .addVersion(0)
                .addVersion(12)
                .setWriterVersion(WRITER_VERSION)
                .setMagic(MAGIC)
                .build()
                .toByteArray();
        out.write(postScript);
        out.write(postScript.length);
    }
}
