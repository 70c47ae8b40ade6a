package dev.skep.formats.hadoop;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Damage;
import dev.skep.formats.Unparsed;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.Blocks;
import dev.skep.formats.container.Expansion;
import dev.skep.formats.container.FileCursor;
import dev.skep.formats.container.Stretch;
import dev.skep.formats.serde.ByteCursor;
import dev.skep.formats.serde.Integers;
import dev.skep.formats.serde.Serde;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a SequenceFile: a compressed block at a time, or else a run of single records.
final class SequenceBlocks implements Blocks {
    private static final int RUN_BYTES = 128 * 1024;

    private final Stretch stretch;
    private final FileCursor in;
    private final @Nullable StreamCodec codec;
    private final boolean inBlocks;
    private final boolean textValues;
    private final Serde.Decoder decoder;

    /// The values as they were serialized, and how long each is.
    private final BytesBuilder values = new BytesBuilder();

    private final BytesBuilder lengths = new BytesBuilder();
    private ByteCursor nextValue = ByteCursor.of(values);
    private ByteCursor nextLength = ByteCursor.of(lengths);

    private final long[] offsets = new long[Serde.RUN_ROWS];
    private final int[] starts = new int[Serde.RUN_ROWS];
    private final int[] ends = new int[Serde.RUN_ROWS];

    SequenceBlocks(
            Stretch stretch, @Nullable StreamCodec codec, boolean inBlocks, boolean textValues, Serde.Decoder decoder) {
        this.stretch = stretch;
        this.in = stretch.cursor();
        this.codec = codec;
        this.inBlocks = inBlocks;
        this.textValues = textValues;
        this.decoder = decoder;
    }

    @Override
    public long next() {
        Damage.unless(nextValue.remaining() == 0, "a block holds more than its records");
        values.moveTo(0);
        lengths.moveTo(0);
        long count = inBlocks ? readBlock() : readRecords();
        values.room(Serde.SLACK);
        nextValue = ByteCursor.of(values);
        nextLength = ByteCursor.of(lengths);
        return count;
    }

    @Override
    public long offset(long row) {
        return offsets[inBlocks ? 0 : (int) row];
    }

    @Override
    public void startChunk() {
        decoder.startChunk();
    }

    @Override
    public void decode(int count) {
        for (int i = 0; i < count; i++) {
            long end = nextLength.readVLong() + nextValue.position();
            starts[i] = nextValue.take(textValues ? nextValue.readVLong() : nextValue.readInt());
            ends[i] = nextValue.position();
            Damage.unless(ends[i] == end, "a value has another length than its record");
        }
        decoder.appendRows(nextValue.data(), starts, ends, count, offsets[0]);
    }

    @Override
    public Vector finishChunk(int column) {
        return decoder.finishChunk(column);
    }

    @Override
    public List<Unparsed> unparsed() {
        return decoder.unparsed();
    }

    /// The number of records, then four compressed parts: the keys' lengths, the keys, and the same for the values.
    private long readBlock() {
        if (!stretch.hasMarkedBlock()) {
            return -1;
        }
        offsets[0] = in.position();
        long count = in.readVLong();
        in.skip(in.readVLong());
        in.skip(in.readVLong());
        Expansion.append(codec, in.take(in.readVLong()), lengths);
        Expansion.append(codec, in.take(in.readVLong()), values);
        Damage.unless(count >= 0 && count <= lengths.position(), "a block has fewer records than it states");
        return count;
    }

    /// Each is its length, its key's length, the key, and the value, which alone may be compressed.
    private long readRecords() {
        int count = 0;
        while (count < Serde.RUN_ROWS && values.position() < RUN_BYTES && stretch.hasBlock()) {
            offsets[count++] = in.position();
            long recordLength = in.readInt();
            int keyLength = in.readInt();
            in.skip(keyLength);
            int start = values.position();
            Expansion.append(codec, in.take(recordLength - keyLength), values);
            Integers.writeVLong(values.position() - start, lengths);
        }
        return count == 0 ? -1 : count;
    }
}
