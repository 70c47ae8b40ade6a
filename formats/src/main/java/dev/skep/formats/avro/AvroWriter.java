package dev.skep.formats.avro;

import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.container.BlockWriter;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.serde.Integers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;

/// Writes an Avro file whose fields take the columns in order.
final class AvroWriter extends BlockWriter {
    private static final int BLOCK_BYTES = 256 * 1024;

    private final AvroCodec codec;
    private final byte[] sync = SyncedFile.newSync();
    private final BytesBuilder block = new BytesBuilder();
    private final ValueWriters.ValueWriter[] writers;

    AvroWriter(OutputStream file, Schema schema, List<Field> columns, AvroCodec codec) {
        super(file, BLOCK_BYTES);
        this.codec = codec;
        if (schema.getFields().size() != columns.size()) {
            throw Schemas.invalid("has " + schema.getFields().size() + " fields for " + columns.size() + " columns");
        }
        this.writers = new ValueWriters.ValueWriter[columns.size()];
        for (int i = 0; i < writers.length; i++) {
            Schema.Field field = schema.getFields().get(i);
            writers[i] = new ValueWriters(field.name(), block).of(columns.get(i).type(), field.schema());
        }
        Map<String, String> notes = new TreeMap<>(Provenance.OWN_NOTES);
        notes.put(AvroFormat.SCHEMA_NOTE, schema.toString());
        notes.put(AvroFormat.CODEC_NOTE, codec.note());
        out.write(AvroFormat.SIGNATURE);
        Integers.writeZigzag(notes.size(), out);
        notes.forEach((key, value) -> {
            writeBytes(key.getBytes(StandardCharsets.UTF_8));
            writeBytes(value.getBytes(StandardCharsets.UTF_8));
        });
        Integers.writeZigzag(0, out);
        out.write(sync, 0, sync.length);
    }

    @Override
    protected void append(FlatVector[] vectors, int row) {
        for (int i = 0; i < writers.length; i++) {
            writers[i].write(vectors[i], row);
        }
    }

    @Override
    protected long pendingBytes() {
        return block.position();
    }

    @Override
    protected void endBlock(int rowCount) throws IOException {
        Integers.writeZigzag(rowCount, out);
        writeBytes(codec.compress(block));
        out.write(sync, 0, sync.length);
        block.moveTo(0);
    }

    private void writeBytes(byte[] bytes) {
        Integers.writeZigzag(bytes.length, out);
        out.write(bytes, 0, bytes.length);
    }
}
