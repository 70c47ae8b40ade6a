package dev.skep.formats.hadoop;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.BlockWriter;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.serde.Integers;
import dev.skep.formats.serde.Serde;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes the row groups that [RowGroups] describes.
final class RcWriter extends BlockWriter {
    private static final int GROUP_BYTES = 4 << 20;

    private final @Nullable StreamCodec codec;
    private final byte[] marker;
    private final List<PendingColumn> columns = new ArrayList<>();
    private final Serde.Encoder encoder;
    private final BytesBuilder value = new BytesBuilder();
    private final BytesBuilder key = new BytesBuilder();
    private long pendingBytes;

    RcWriter(Serde serde, OutputStream file, @Nullable StreamCodec codec, List<Field> fields, Environment environment) {
        super(file, GROUP_BYTES);
        this.codec = codec;
        this.encoder = serde.encoder(fields, environment, value);
        fields.forEach(_ -> columns.add(new PendingColumn()));
        byte[] sync = SyncedFile.newSync();
        this.marker = Headers.marker(sync);
        out.write(RcFormat.SIGNATURE);
        out.write(codec == null ? 0 : 1);
        if (codec != null) {
            Headers.writeText(codec.hadoopClass(), out);
        }
        Integers.writeInt(1, out);
        Headers.writeText(RcFormat.COLUMN_COUNT, out);
        Headers.writeText(Integer.toString(fields.size()), out);
        out.write(sync, 0, sync.length);
    }

    @Override
    protected void append(FlatVector[] vectors, int row) {
        for (int i = 0; i < vectors.length; i++) {
            value.moveTo(0);
            encoder.writeField(i, vectors[i], row);
            columns.get(i).append(value);
            pendingBytes += value.position() + 1;
        }
    }

    @Override
    protected long pendingBytes() {
        return pendingBytes;
    }

    @Override
    protected void endBlock(int rowCount) throws IOException {
        List<byte[]> parts = new ArrayList<>();
        int valueBytes = 0;
        Integers.writeVLong(rowCount, key);
        for (PendingColumn column : columns) {
            parts.add(column.drain(codec, key));
            valueBytes += parts.getLast().length;
        }
        int keyBytes = key.position();
        parts.addFirst(Headers.drain(key, codec));
        out.write(marker, 0, marker.length);
        Integers.writeInt(keyBytes + valueBytes, out);
        Integers.writeInt(keyBytes, out);
        Integers.writeInt(parts.getFirst().length, out);
        for (byte[] part : parts) {
            out.write(part, 0, part.length);
        }
        pendingBytes = 0;
    }

    private static final class PendingColumn {
        private final BytesBuilder values = new BytesBuilder();
        private final BytesBuilder lengths = new BytesBuilder();
        private int lastLength = -1;
        private int repeats;

        void append(BytesBuilder value) {
            values.write(value.room(0), 0, value.position());
            if (value.position() == lastLength) {
                repeats++;
            } else {
                endRun();
                lastLength = value.position();
                Integers.writeVLong(lastLength, lengths);
            }
        }

        /// Writes the column's part of the key, and returns its values as they are stored.
        byte[] drain(@Nullable StreamCodec codec, BytesBuilder key) throws IOException {
            endRun();
            int plainBytes = values.position();
            byte[] stored = Headers.drain(values, codec);
            Integers.writeVLong(stored.length, key);
            Integers.writeVLong(plainBytes, key);
            Integers.writeVLong(lengths.position(), key);
            key.write(lengths.room(0), 0, lengths.position());
            lengths.moveTo(0);
            lastLength = -1;
            return stored;
        }

        private void endRun() {
            if (repeats > 0) {
                Integers.writeVLong(~repeats, lengths);
            }
            repeats = 0;
        }
    }
}
