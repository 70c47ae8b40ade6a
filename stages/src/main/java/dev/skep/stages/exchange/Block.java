package dev.skep.stages.exchange;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.spill.PageDecoder;
import dev.skep.engine.spill.PageEncoder;
import dev.skep.formats.compression.BlockCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32C;

/// Some rows of one partition of one task: a header, and then their columns, compressed.
@SuppressWarnings("ByteBufferBackingArray") // Each buffer spans a whole array.
public final class Block {
    /// By partition, unless the rows are to stay in order; then by task; then as they were written.
    public static final Comparator<byte[]> READING_ORDER = Comparator.comparingLong(Block::position);

    private static final int TASK_BITS = 18;

    private static final int POSITION = 0;
    private static final int PARTITION = 8;
    private static final int ROWS = 12;
    private static final int PLAIN_LENGTH = 16;
    private static final int HEADER_BYTES = 20;

    private Block() {}

    /// @param group blocks of a lower one are read first
    /// @param number counts the task's blocks
    static long position(int group, int task, int number) {
        return ((long) group << TASK_BITS | task) << Integer.SIZE | number;
    }

    static byte[] encode(long position, int partition, int rows, List<FlatVector> columns, PageEncoder encoder) {
        ByteBuffer plain = encoder.encode(new Page(rows, columns.toArray(new Vector[0])));
        int length = plain.limit();
        byte[] packed;
        try {
            packed = BlockCodec.LZ4.compress(plain.array(), 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Narrow integers seldom shrink further, and then the reader is spared the codec.
        boolean pays = packed.length < length - length / 8;
        return ByteBuffer.allocate(HEADER_BYTES + (pays ? packed.length : length))
                .putLong(position)
                .putInt(partition)
                .putInt(rows)
                .putInt(length)
                .put(pays ? packed : plain.array(), 0, pays ? packed.length : length)
                .array();
    }

    public static Page decode(byte[] block) {
        ByteBuffer header = ByteBuffer.wrap(block);
        int length = header.getInt(PLAIN_LENGTH);
        ByteBuffer plain = ByteBuffer.wrap(block, HEADER_BYTES, block.length - HEADER_BYTES);
        if (plain.remaining() != length) {
            plain = ByteBuffer.allocate(length);
            try {
                BlockCodec.LZ4.decompress(block, HEADER_BYTES, block.length - HEADER_BYTES, plain.array(), 0, length);
            } catch (IOException e) {
                throw new SkepException(ErrorCode.FILE_SYSTEM, "A block of rows was damaged on its way").causedBy(e);
            }
        }
        return PageDecoder.decode(plain);
    }

    static long position(byte[] block) {
        return ByteBuffer.wrap(block).getLong(POSITION);
    }

    public static int task(byte[] block) {
        return ByteBuffer.wrap(block).getInt(POSITION) & ((1 << TASK_BITS) - 1);
    }

    public static int partition(byte[] block) {
        return ByteBuffer.wrap(block).getInt(PARTITION);
    }

    public static int rows(byte[] block) {
        return ByteBuffer.wrap(block).getInt(ROWS);
    }

    /// That of several blocks is the sum of theirs.
    public static long checksum(byte[] block) {
        CRC32C crc = new CRC32C();
        crc.update(block);
        return Hashing.ofLong(crc.getValue() << Integer.SIZE | block.length);
    }

    /// For a reader that finds other blocks than those which were first written.
    public static SkepException changed() {
        return new SkepException(
                ErrorCode.LOST_ROWS,
                "The cluster lost some of the statement's rows, and computed others in their place",
                "Nothing was changed. Run the statement again.");
    }
}
