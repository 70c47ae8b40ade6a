package dev.skep.formats.parquet;

import static dev.skep.formats.Damage.required;

import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// What the decoders need of a file's footer.
///
/// @param groups the row groups that have rows
record Footer(SchemaNode schema, List<Group> groups, Provenance provenance) {
    private static final int MAGIC_BYTES = 4;
    private static final int TAIL_BYTES = 8;
    private static final int LONGEST_KEPT_BOUND = 128;

    record Group(long rows, List<Chunk> chunks) {}

    /// One leaf of one row group.
    ///
    /// @param nulls -1 if not known
    /// @param min in the PLAIN encoding; null if it is missing, long, or of an order that cannot be trusted
    /// @param bloomFilter where it starts, or 0 if there is none
    record Chunk(
            long offset,
            long length,
            long plainLength,
            CompressionCodec codec,
            long nulls,
            byte @Nullable [] min,
            byte @Nullable [] max,
            long bloomFilter) {}

    static Footer read(InputFile file) {
        if (file.length() == 0) {
            return new Footer(
                    SchemaNode.root(List.of(new org.apache.parquet.format.SchemaElement("empty"))),
                    List.of(),
                    new Provenance("", Map.of()));
        }
        try {
            return of(readMetadata(file), file.length());
        } catch (Damage e) {
            throw file.damaged(e);
        }
    }

    private static FileMetaData readMetadata(InputFile file) {
        Damage.unless(file.length() >= MAGIC_BYTES + TAIL_BYTES, "it is too short for a Parquet file");
        byte[] tail = file.read(file.length() - TAIL_BYTES, TAIL_BYTES);
        String magic = new String(tail, Integer.BYTES, MAGIC_BYTES, StandardCharsets.ISO_8859_1);
        if (magic.equals("PARE")) {
            throw SkepException.notSupported(null, "The encryption of " + file.name());
        }
        Damage.unless(magic.equals("PAR1"), "it does not end as a Parquet file does");
        int length = Words.readInt(tail, 0);
        byte[] bytes = file.read(file.length() - TAIL_BYTES - length, length);
        FileMetaData metadata = new FileMetaData();
        Damage.unless(Thrift.read(metadata, bytes, 0, length) >= 0, "its footer does not parse");
        if (metadata.isSetEncryption_algorithm()) {
            throw SkepException.notSupported(null, "The encryption of " + file.name());
        }
        return metadata;
    }

    private static Footer of(FileMetaData metadata, long fileLength) {
        SchemaNode schema = SchemaNode.root(required(metadata.getSchema()));
        List<Group> groups = new ArrayList<>();
        for (RowGroup group : required(metadata.getRow_groups())) {
            if (group.getNum_rows() == 0) {
                continue;
            }
            Damage.unless(
                    group.getNum_rows() > 0 && group.getColumnsSize() == schema.leafCount() && schema.leafCount() > 0,
                    "a row group does not match the schema");
            List<Chunk> chunks = new ArrayList<>();
            for (ColumnChunk chunk : required(group.getColumns())) {
                Damage.unless(chunk.isSetMeta_data() && !chunk.isSetFile_path(), "a column is not in this file");
                chunks.add(chunk(required(chunk.getMeta_data()), group.getNum_rows(), fileLength));
            }
            groups.add(new Group(group.getNum_rows(), List.copyOf(chunks)));
        }
        Map<String, String> notes = new HashMap<>();
        for (KeyValue note : Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())) {
            if (Provenance.reads(required(note.getKey()))) {
                notes.put(required(note.getKey()), Objects.requireNonNullElse(note.getValue(), ""));
            }
        }
        String createdBy = Objects.requireNonNullElse(metadata.getCreated_by(), "");
        return new Footer(schema, List.copyOf(groups), new Provenance(createdBy, Map.copyOf(notes)));
    }

    private static Chunk chunk(ColumnMetaData column, long rows, long fileLength) {
        long dictionary = column.getDictionary_page_offset();
        long data = column.getData_page_offset();
        long offset = dictionary > 0 && dictionary < data ? dictionary : data;
        long length = column.getTotal_compressed_size();
        Damage.unless(offset >= 0 && length >= 0 && length <= fileLength - offset, "a column lies beyond its end");
        Damage.unless(column.getNum_values() >= rows, "a column has fewer values than its row group has rows");
        Statistics statistics = Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
        return new Chunk(
                offset,
                length,
                column.getTotal_uncompressed_size(),
                required(column.getCodec()),
                statistics.isSetNull_count() ? statistics.getNull_count() : -1,
                bound(statistics.getMin_value(), statistics.getMin(), column),
                bound(statistics.getMax_value(), statistics.getMax(), column),
                column.getBloom_filter_offset());
    }

    /// The older fields compare bytes as signed, which is right only for integers.
    private static byte @Nullable [] bound(byte @Nullable [] current, byte @Nullable [] older, ColumnMetaData column) {
        boolean integer = switch (required(column.getType())) {
            case INT32, INT64 -> true;
            default -> false;
        };
        byte[] bound = current == null && integer ? older : current;
        return bound == null || bound.length > LONGEST_KEPT_BOUND ? null : bound;
    }
}
