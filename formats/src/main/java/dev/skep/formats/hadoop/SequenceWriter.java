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
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes rows as values under empty keys. A compressed file is compressed in blocks.
final class SequenceWriter extends BlockWriter {
    private static final int PLAIN_BLOCK_BYTES = 100 * 1024;
    private static final int COMPRESSED_BLOCK_BYTES = 1 << 20;

    /// An empty `BytesWritable` is its length.
    private static final int KEY_BYTES = Integer.BYTES;

    private final @Nullable StreamCodec codec;
    private final boolean textValues;
    private final byte[] marker;
    private final Serde.Encoder encoder;
    private final BytesBuilder content = new BytesBuilder();
    private final BytesBuilder size = new BytesBuilder();

    /// Whole records or, in a compressed file, only their values.
    private final BytesBuilder block = new BytesBuilder();

    private final BytesBuilder lengths = new BytesBuilder();

    SequenceWriter(
            Serde serde, OutputStream file, @Nullable StreamCodec codec, List<Field> columns, Environment environment) {
        super(file, codec == null ? PLAIN_BLOCK_BYTES : COMPRESSED_BLOCK_BYTES);
        this.codec = codec;
        this.textValues = serde.isText();
        this.encoder = serde.encoder(columns, environment, content);
        byte[] sync = SyncedFile.newSync();
        this.marker = Headers.marker(sync);
        out.write(SequenceFormat.SIGNATURE);
        Headers.writeText(SequenceFormat.BYTES, out);
        Headers.writeText(textValues ? SequenceFormat.TEXT : SequenceFormat.BYTES, out);
        out.write(codec == null ? "\0\0" : "\1\1");
        if (codec != null) {
            Headers.writeText(codec.hadoopClass(), out);
        }
        Integers.writeInt(0, out);
        out.write(sync, 0, sync.length);
    }

    @Override
    protected void append(FlatVector[] vectors, int row) {
        content.moveTo(0);
        encoder.writeRow(vectors, row);
        size.moveTo(0);
        if (textValues) {
            Integers.writeVLong(content.position(), size);
        } else {
            Integers.writeInt(content.position(), size);
        }
        int length = size.position() + content.position();
        if (codec == null) {
            Integers.writeInt(KEY_BYTES + length, block);
            Integers.writeInt(KEY_BYTES, block);
            Integers.writeInt(0, block);
        } else {
            Integers.writeVLong(length, lengths);
        }
        block.write(size.room(0), 0, size.position());
        block.write(content.room(0), 0, content.position());
    }

    @Override
    protected long pendingBytes() {
        return block.position();
    }

    @Override
    protected void endBlock(int rowCount) throws IOException {
        out.write(marker, 0, marker.length);
        if (codec == null) {
            out.write(block.room(0), 0, block.position());
            block.moveTo(0);
            return;
        }
        Integers.writeVLong(rowCount, out);
        byte[] keyLengths = new byte[rowCount];
        Arrays.fill(keyLengths, (byte) KEY_BYTES);
        writePart(codec.compress(keyLengths, rowCount));
        writePart(codec.compress(new byte[KEY_BYTES * rowCount], KEY_BYTES * rowCount));
        writePart(Headers.drain(lengths, codec));
        writePart(Headers.drain(block, codec));
    }

    private void writePart(byte[] part) {
        Integers.writeVLong(part.length, out);
        out.write(part, 0, part.length);
    }
}
