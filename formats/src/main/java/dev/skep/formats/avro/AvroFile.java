package dev.skep.formats.avro;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.container.Blocks;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.Stretch;
import dev.skep.formats.container.SyncedFile;
import dev.skep.formats.serde.ByteCursor;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/// An Avro file: blocks that each are a number of rows, a size, and the rows.
final class AvroFile extends SyncedFile {
    private final Map<String, String> notes;
    private final AvroCodec codec;
    private final Schema written;
    private final String tableSchema;

    AvroFile(InputFile file, long start, byte[] sync, Map<String, String> notes, String tableSchema) {
        super(file, start, sync);
        this.notes = Map.copyOf(notes);
        this.tableSchema = tableSchema;
        String codecName = notes.getOrDefault(AvroFormat.CODEC_NOTE, AvroCodec.NULL.note());
        this.codec = AvroCodec.named(codecName)
                .orElseThrow(
                        () -> new Damage("its codec, " + Damage.quote(codecName) + ", is not one that Skep knows"));
        try {
            this.written = Schemas.parseRecord(notes.getOrDefault(AvroFormat.SCHEMA_NOTE, ""));
        } catch (SkepException e) {
            throw new Damage("its header has no valid schema of a record", e);
        }
    }

    @Override
    protected Blocks blocks(Stretch stretch, List<Field> columns, List<Integer> wanted, Environment environment) {
        List<Field> fields = Lists.map(wanted, columns::get);
        Skipper skipper = new Skipper();
        Schema expected = tableSchema.isEmpty() ? null : Schemas.parseRecord(tableSchema);
        Provenance provenance = new Provenance(notes, ReadOptions.of(environment));
        ValueReader rows = new Resolver(provenance, skipper, environment).record(written, expected, fields);
        return new RowBlocks(stretch, fields, rows, skipper);
    }

    @Override
    public List<Field> columns(InputFile file, Environment environment) {
        return Lists.map(SchemaTypes.columns(written), AvroFormat.Column::field);
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes()
                + 16L * notes.getOrDefault(AvroFormat.SCHEMA_NOTE, "").length();
    }

    private final class RowBlocks implements Blocks {
        private final Stretch stretch;
        private final List<Field> fields;
        private final ValueReader rows;
        private final Skipper skipper;
        private final BytesBuilder space = new BytesBuilder();
        private ByteCursor block = ByteCursor.of(space);
        private StructBuilder chunk = new StructBuilder(List.of());
        private long offset;

        RowBlocks(Stretch stretch, List<Field> fields, ValueReader rows, Skipper skipper) {
            this.stretch = stretch;
            this.fields = fields;
            this.rows = rows;
            this.skipper = skipper;
        }

        @Override
        public long next() {
            Damage.unless(block.remaining() == 0, "a block holds more than its rows");
            if (!stretch.hasMarkedBlock()) {
                Damage.unless(stretch.wasMarked() || offset == 0, "it ends before its last sync marker");
                return -1;
            }
            FileCursor in = stretch.cursor();
            offset = in.position();
            long count = in.readZigzag();
            block = codec.expand(in.take(in.readZigzag()), space);
            skipper.startBlock(block.remaining(), count);
            return count;
        }

        @Override
        public long offset(long row) {
            return offset;
        }

        @Override
        public void startChunk() {
            chunk = new StructBuilder(Lists.map(fields, field -> VectorBuilder.of(field.type())));
        }

        @Override
        public void decode(int count) {
            for (int i = 0; i < count; i++) {
                rows.read(block, chunk);
            }
        }

        @Override
        public Vector finishChunk(int column) {
            return chunk.field(column).build();
        }
    }
}
