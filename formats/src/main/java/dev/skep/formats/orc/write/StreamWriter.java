package dev.skep.formats.orc.write;

import dev.skep.core.Lists;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.compression.BlockCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// Collects one stream, and compresses it a chunk at a time. Subclasses encode values into it.
sealed class StreamWriter permits IntegerEncoder, ByteEncoder {
    private static final int HEADER_BYTES = 3;

    final Kind kind;

    /// The bytes after the last chunk.
    final BytesBuilder plain = new BytesBuilder();

    private final BlockCodec codec;
    private final int chunkBytes;
    private final List<byte[]> stored = new ArrayList<>();
    private long storedBytes;

    /// Where each group of rows but the first starts.
    private final List<List<Long>> positions = new ArrayList<>();

    StreamWriter(Kind kind, WriteOptions options) {
        this.kind = kind;
        this.codec = options.codec();
        this.chunkBytes = options.chunkBytes();
    }

    /// A finished stream of one message.
    static StreamWriter holding(Kind kind, byte[] message, WriteOptions options) {
        StreamWriter stream = new StreamWriter(kind, options);
        stream.plain.write(message, 0, message.length);
        stream.finish();
        return stream;
    }

    /// Encodes the values that are held back, so that the next one starts a run.
    void endRun() {}

    /// What a reader must pass over, after the bytes, to come to the next value.
    List<Long> placeInRun() {
        return List.of();
    }

    final void endGroup() {
        endRun();
        storeFullChunks();
        List<Long> place = codec == BlockCodec.NONE ? List.of(length()) : List.of(storedBytes, (long) plain.position());
        positions.add(Lists.concat(place, placeInRun()));
    }

    /// Where a group that has ended starts.
    final List<Long> position(int group) {
        return group == 0 ? Collections.nCopies(positions.getFirst().size(), 0L) : positions.get(group - 1);
    }

    final void storeFullChunks() {
        store(plain.position() - plain.position() % chunkBytes);
    }

    void finish() {
        endRun();
        store(plain.position());
    }

    final long length() {
        return storedBytes + plain.position();
    }

    long retainedBytes() {
        return storedBytes + plain.room(0).length;
    }

    final void writeTo(OutputStream out) throws IOException {
        for (byte[] part : stored) {
            out.write(part);
        }
    }

    private void store(int count) {
        if (count == 0) {
            return;
        }
        byte[] bytes = plain.room(0);
        for (int from = 0; from < count; from += Math.min(chunkBytes, count - from)) {
            storeChunk(bytes, from, Math.min(chunkBytes, count - from));
        }
        System.arraycopy(bytes, count, bytes, 0, plain.position() - count);
        plain.moveTo(plain.position() - count);
    }

    private void storeChunk(byte[] bytes, int from, int length) {
        byte[] chunk;
        try {
            chunk = codec.compress(bytes, from, length);
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
        if (codec != BlockCodec.NONE) {
            boolean shrank = chunk.length < length;
            chunk = shrank ? chunk : Arrays.copyOfRange(bytes, from, from + length);
            int header = chunk.length << 1 | (shrank ? 0 : 1);
            stored.add(new byte[] {(byte) header, (byte) (header >>> 8), (byte) (header >>> 16)});
            storedBytes += HEADER_BYTES;
        }
        stored.add(chunk);
        storedBytes += chunk.length;
    }
}
