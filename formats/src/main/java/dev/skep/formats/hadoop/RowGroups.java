package dev.skep.formats.hadoop;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Damage;
import dev.skep.formats.Unparsed;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.Blocks;
import dev.skep.formats.container.Expansion;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.Stretch;
import dev.skep.formats.serde.ByteCursor;
import dev.skep.formats.serde.Serde;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads the row groups of an RCFile, and of each only the wanted columns.
///
/// A group is its length, its key's plain and stored lengths, the key, and each column's values. The key has the
/// number of rows and, for each column, its stored and plain sizes and its values' lengths, where `~n` repeats the
/// one before `n` times.
final class RowGroups implements Blocks {
    private final Stretch stretch;
    private final FileCursor in;
    private final @Nullable StreamCodec codec;
    private final int storedColumns;
    private final List<Field> columns;
    private final List<Integer> wanted;

    /// The wanted columns that the file has, by their index in it.
    private final Map<Integer, StoredColumn> present = new HashMap<>();

    private final Serde.Decoder decoder;
    private final BytesBuilder key = new BytesBuilder();
    private final int[] starts = new int[Serde.RUN_ROWS];
    private final int[] ends = new int[Serde.RUN_ROWS];
    private long offset;
    private int chunkRows;

    RowGroups(
            Stretch stretch,
            @Nullable StreamCodec codec,
            int storedColumns,
            Serde serde,
            List<Field> columns,
            List<Integer> wanted,
            Environment environment) {
        this.stretch = stretch;
        this.in = stretch.cursor();
        this.codec = codec;
        this.storedColumns = storedColumns;
        this.columns = columns;
        this.wanted = wanted;
        List<Integer> decoded = Lists.filter(wanted, field -> field < storedColumns);
        for (int field : decoded) {
            present.put(field, new StoredColumn(present.size()));
        }
        this.decoder = serde.decoder(columns, decoded, environment);
    }

    @Override
    public long next() {
        if (!stretch.hasBlock()) {
            return -1;
        }
        offset = in.position();
        long valueBytes = (long) in.readInt() - in.readInt();
        key.moveTo(0);
        Expansion.append(codec, in.take(in.readInt()), key);
        long end = in.position() + valueBytes;
        ByteCursor fields = ByteCursor.of(key);
        long rows = fields.readVLong();
        Damage.unless(
                rows >= 0 && rows <= Integer.MAX_VALUE && storedColumns > 0, "a row group has an impossible size");
        for (int field = 0; field < storedColumns; field++) {
            long storedBytes = fields.readVLong();
            long plainBytes = fields.readVLong();
            int from = fields.take(fields.readVLong());
            StoredColumn column = present.get(field);
            if (column != null || field == 0) {
                checkLengths(new ByteCursor(fields.data(), from, fields.position()), rows, plainBytes);
            }
            if (column == null) {
                in.skip(storedBytes);
            } else {
                column.load(in.take(storedBytes), plainBytes, new ByteCursor(fields.data(), from, fields.position()));
            }
        }
        Damage.unless(in.position() == end, "a row group has another length than its columns");
        return rows;
    }

    @Override
    public long offset(long row) {
        return offset;
    }

    @Override
    public void startChunk() {
        decoder.startChunk();
        chunkRows = 0;
    }

    @Override
    public void decode(int count) {
        for (StoredColumn column : present.values()) {
            column.decode(count);
        }
        chunkRows += count;
    }

    @Override
    public Vector finishChunk(int column) {
        int field = wanted.get(column);
        StoredColumn stored = present.get(field);
        return stored == null
                ? new ConstantVector(
                        chunkRows, Values.vectorOf(columns.get(field).type(), null))
                : decoder.finishChunk(stored.index);
    }

    @Override
    public List<Unparsed> unparsed() {
        return decoder.unparsed();
    }

    private static void checkLengths(ByteCursor lengths, long rows, long bytes) {
        long rowsLeft = rows;
        long bytesLeft = bytes;
        long length = 0;
        while (lengths.remaining() > 0 && rowsLeft >= 0 && bytesLeft >= 0) {
            int code = (int) lengths.readVLong();
            int count = code < 0 ? ~code : 1;
            length = code < 0 ? length : code;
            rowsLeft -= count;
            bytesLeft -= count * length;
        }
        Damage.unless(rowsLeft == 0 && bytesLeft == 0, "the lengths in a row group do not add up");
    }

    private final class StoredColumn {
        /// Its place among the decoder's columns.
        private final int index;

        private final BytesBuilder values = new BytesBuilder();
        private ByteCursor lengths = ByteCursor.of(values);
        private int position;
        private int length;
        private int repeats;

        StoredColumn(int index) {
            this.index = index;
        }

        void load(ByteCursor stored, long plainBytes, ByteCursor checkedLengths) {
            values.moveTo(0);
            if (plainBytes > 0) {
                Expansion.append(codec, stored, values);
            }
            Damage.unless(values.position() == plainBytes, "a column has another size than its row group states");
            lengths = checkedLengths;
            position = 0;
            length = 0;
        }

        void decode(int count) {
            for (int i = 0; i < count; i++) {
                while (repeats == 0) {
                    int code = (int) lengths.readVLong();
                    repeats = code < 0 ? ~code : 1;
                    length = code < 0 ? length : code;
                }
                repeats--;
                starts[i] = position;
                position += length;
                ends[i] = position;
            }
            decoder.appendFields(index, values.room(Serde.SLACK), starts, ends, count, offset);
        }
    }
}
