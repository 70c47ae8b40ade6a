package dev.skep.web.results;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.formats.Unparsed;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.formats.parquet.ParquetFormat;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads one file from its first row to its last, past the column cache. For one thread.
public final class FileRows implements AutoCloseable {
    private final InputFile file;
    private final DataFile opened;
    private final ReadRequest request;
    private final Map<Integer, Unparsed> unparsed = new TreeMap<>();
    private @Nullable SplitReader reader;
    private @Nullable Rows chunk;
    private int nextSplit;
    private int nextRow;

    /// @param withPositions whether each batch has one more column, with what [#locate] takes
    public FileRows(
            InputFile file, FileFormat format, List<Field> columns, boolean withPositions, Environment environment) {
        this.file = file;
        this.opened = format.open(file);
        this.request = new ReadRequest(
                columns,
                IntStream.range(0, columns.size() + (withPositions ? 1 : 0))
                        .boxed()
                        .toList(),
                environment);
    }

    /// The format of this `STORED AS` word, if its files name their own columns.
    public static @Nullable FileFormat selfDescribing(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "ORC" -> new OrcFormat(Map.of());
            case "PARQUET" -> ParquetFormat.of(Map.of());
            case "AVRO" -> AvroFormat.of(Map.of());
            default -> null;
        };
    }

    /// Null after the last.
    public @Nullable Batch next() {
        while (chunk == null || nextRow == chunk.count()) {
            if (reader == null) {
                if (nextSplit == opened.splits().size()) {
                    return null;
                }
                reader = opened.read(file, nextSplit++, request);
            }
            chunk = reader.next();
            nextRow = 0;
            if (chunk == null) {
                reader.unparsed().forEach(fields -> unparsed.merge(fields.field(), fields, Unparsed::plus));
                close();
            }
        }
        int count = Math.min(Batch.MAX_ROWS, chunk.count() - nextRow);
        nextRow += count;
        return Batch.slice(chunk.columns(), nextRow - count, count, Scratch.HEAP);
    }

    /// The fields that were read as NULL because they did not parse. Complete after the last row.
    public Collection<Unparsed> unparsed() {
        return unparsed.values();
    }

    /// A position in words, such as `line 12`.
    public String locate(long position) {
        return opened.locate(file, position);
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
