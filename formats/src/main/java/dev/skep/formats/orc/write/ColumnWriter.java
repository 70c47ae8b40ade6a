package dev.skep.formats.orc.write;

import dev.skep.core.Lists;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.CharType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.encoding.Dense;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/// Writes one node of the schema for one stripe. This class notes which rows are NULL and keeps the index, and
/// subclasses encode the other rows' values.
abstract class ColumnWriter {
    /// Says that a Bloom filter hashes text as UTF-8, and times in UTC.
    private static final int BLOOM_FILTER_ENCODING = 1;

    final Type type;
    final WriteOptions options;

    /// Those that the index has positions in, in its order.
    final List<StreamWriter> streams = new ArrayList<>();

    /// Of the present group of rows.
    Statistics statistics;

    private final BitEncoder present;
    private final Statistics ofStripe;
    private final List<OrcProto.ColumnStatistics> ofGroups = new ArrayList<>();
    private @Nullable GroupFilters filters;

    ColumnWriter(Type type, WriteOptions options) {
        this.type = type;
        this.options = options;
        this.present = new BitEncoder(Kind.PRESENT, options);
        this.statistics = new Statistics(type);
        this.ofStripe = new Statistics(type);
        streams.add(present);
    }

    /// @param path the column's name, and after dots those of the members that lead here
    static ColumnWriter of(Type type, String path, WriteOptions options) {
        if (Types.isNested(type)) {
            return NestedWriter.nested(type, path, options);
        }
        ColumnWriter writer =
                type.layout() == Layout.BYTES ? new TextWriter(type, options) : NumberWriters.of(type, path, options);
        if (type != PrimitiveType.BOOLEAN && options.hasBloomFilter(path)) {
            writer.filters = new GroupFilters(type, options);
        }
        return writer;
    }

    /// @param values at least one, and none is NULL
    abstract void writeValues(FlatVector values, Scratch scratch);

    ColumnEncoding.Builder encoding() {
        boolean hasRuns = Lists.any(streams, stream -> stream instanceof IntegerEncoder);
        return ColumnEncoding.newBuilder()
                .setKind(hasRuns ? ColumnEncoding.Kind.DIRECT_V2 : ColumnEncoding.Kind.DIRECT);
    }

    List<ColumnWriter> children() {
        return List.of();
    }

    final <T extends StreamWriter> T add(T stream) {
        streams.add(stream);
        return stream;
    }

    final void write(FlatVector vector, Scratch scratch) {
        long mark = scratch.mark();
        FlatVector values = Dense.values(vector, scratch);
        if (values.size() == vector.size()) {
            present.writeOnes(values.size());
        } else {
            for (int row = 0; row < vector.size(); row++) {
                present.writeBit(!vector.isNull(row));
            }
        }
        statistics.count(values.size(), values.size() < vector.size());
        if (values.size() > 0) {
            FlatVector stored = type instanceof CharType ? padded((BytesVector) values) : values;
            writeValues(stored, scratch);
            if (filters != null) {
                filters.add(stored);
            }
        }
        streams.forEach(StreamWriter::storeFullChunks);
        scratch.reset(mark);
    }

    void endGroup() {
        streams.forEach(StreamWriter::endGroup);
        ofGroups.add(statistics.message());
        ofStripe.add(statistics);
        statistics = new Statistics(type);
        if (filters != null) {
            filters.endGroup();
        }
    }

    /// The finished streams of values, after the last group has ended.
    List<StreamWriter> finish() {
        if (!ofStripe.hasNull()) {
            streams.remove(present);
        }
        streams.forEach(StreamWriter::finish);
        return streams;
    }

    /// The streams of the index, after [#finish].
    final List<StreamWriter> index() {
        OrcProto.RowIndex.Builder index = OrcProto.RowIndex.newBuilder();
        for (int group = 0; group < ofGroups.size(); group++) {
            var entry = OrcProto.RowIndexEntry.newBuilder().setStatistics(ofGroups.get(group));
            for (StreamWriter stream : streams) {
                entry.addAllPositions(stream.position(group));
            }
            index.addEntry(entry);
        }
        StreamWriter rows = StreamWriter.holding(Kind.ROW_INDEX, index.build().toByteArray(), options);
        return filters == null
                ? List.of(rows)
                : List.of(rows, StreamWriter.holding(Kind.BLOOM_FILTER_UTF8, filters.message(), options));
    }

    final ColumnEncoding describe() {
        return (filters == null ? encoding() : encoding().setBloomEncoding(BLOOM_FILTER_ENCODING)).build();
    }

    final Statistics stripeStatistics() {
        return ofStripe;
    }

    /// About what it would take in the file if the stripe ended now.
    long length() {
        long bytes = 0;
        for (StreamWriter stream : streams) {
            bytes += stream.length();
        }
        return bytes;
    }

    long retainedBytes() {
        long bytes = 512L * (1 + ofGroups.size()) + (filters == null ? 0 : filters.retainedBytes());
        for (StreamWriter stream : streams) {
            bytes += stream.retainedBytes();
        }
        return bytes;
    }

    private BytesVector padded(BytesVector texts) {
        BytesBuilder padded = new BytesBuilder();
        for (int row = 0; row < texts.size(); row++) {
            padded.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            ValueFormatter.writePadding(type, texts, row, padded);
            padded.endValue();
        }
        return padded.build();
    }
}
