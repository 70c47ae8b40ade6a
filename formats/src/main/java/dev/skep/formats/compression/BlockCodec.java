package dev.skep.formats.compression;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.deflate.DeflateCompressor;
import io.airlift.compress.v3.deflate.DeflateDecompressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.lzo.LzoCompressor;
import io.airlift.compress.v3.lzo.LzoDecompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.brotli.dec.BrotliInputStream;

/// Compresses one block in memory: an ORC chunk or a Parquet page. Any thread may call it.
public enum BlockCodec {
    NONE,
    /// Deflate with no header, which ORC calls ZLIB.
    DEFLATE,
    GZIP,
    SNAPPY,
    /// One LZ4 block: ORC's LZ4 and Parquet's LZ4_RAW.
    LZ4,
    /// LZ4 blocks, each after its lengths: Parquet's LZ4.
    LZ4_HADOOP,
    LZO,
    ZSTD,
    /// For reading only.
    BROTLI;

    private static final int DEFLATE_LEVEL = 1;

    private static final int LARGEST_KEPT_ROOM = 2 << 20;
    private static final ThreadLocal<byte[]> ROOM = ThreadLocal.withInitial(() -> new byte[0]);

    /// Some of the library's codecs keep native state, so each thread has its own.
    @SuppressWarnings("ImmutableEnumChecker")
    private final ThreadLocal<Decompressor> decompressors = ThreadLocal.withInitial(this::newDecompressor);

    @SuppressWarnings("ImmutableEnumChecker")
    private final ThreadLocal<Compressor> compressors = ThreadLocal.withInitial(this::newCompressor);

    /// Expands `length` bytes of `input` into `output` from `at` on, and returns how many that made.
    ///
    /// @throws IOException if the block is damaged or expands to more than `capacity` bytes
    public int decompress(byte[] input, int from, int length, byte[] output, int at, int capacity) throws IOException {
        return switch (this) {
            case NONE -> {
                if (length > capacity) {
                    throw tooLong();
                }
                System.arraycopy(input, from, output, at, length);
                yield length;
            }
            case GZIP, LZ4_HADOOP, BROTLI -> {
                try (InputStream plain = expand(new ByteArrayInputStream(input, from, length))) {
                    int count = plain.readNBytes(output, at, capacity);
                    if (plain.read() >= 0) {
                        throw tooLong();
                    }
                    yield count;
                }
            }
            case SNAPPY -> SnappyDecoder.decompress(input, from, length, output, at, capacity);
            case DEFLATE, LZ4, LZO, ZSTD -> {
                try {
                    // This library's build of Zstandard decompresses faster than the other's.
                    yield this == ZSTD
                            ? (int) Zstd.decompressByteArray(output, at, capacity, input, from, length)
                            : decompressors.get().decompress(input, from, length, output, at, capacity);
                } catch (MalformedInputException
                        | ZstdException
                        | IllegalArgumentException
                        | IndexOutOfBoundsException e) {
                    throw new IOException("a " + this + " block does not decompress", e);
                }
            }
        };
    }

    public byte[] compress(byte[] input, int from, int length) throws IOException {
        return switch (this) {
            case NONE -> Arrays.copyOfRange(input, from, from + length);
            case BROTLI -> throw new IOException("Brotli cannot be written");
            case GZIP, LZ4_HADOOP -> {
                ByteArrayOutputStream block = new ByteArrayOutputStream(length / 2);
                try (OutputStream plain = framing().compress(block)) {
                    plain.write(input, from, length);
                }
                yield block.toByteArray();
            }
            case DEFLATE, SNAPPY, LZ4, LZO, ZSTD -> {
                Compressor compressor = compressors.get();
                byte[] block = room(compressor.maxCompressedLength(length));
                yield Arrays.copyOf(block, compressor.compress(input, from, length, block, 0, block.length));
            }
        };
    }

    /// What makes a Snappy block of the `length` bytes that follow it, which must be at least one.
    public static byte[] snappyLiteralHeader(int length) {
        ByteBuffer header = ByteBuffer.allocate(10).order(ByteOrder.LITTLE_ENDIAN);
        int rest = length;
        for (; rest >= 0x80; rest >>>= 7) {
            header.put((byte) (rest | 0x80));
        }
        header.put((byte) rest).put(SnappyDecoder.LONGEST_LITERAL_TAG).putInt(length - 1);
        return Arrays.copyOf(header.array(), header.position());
    }

    /// An array to compress into, which the thread uses again.
    private static byte[] room(int length) {
        byte[] room = ROOM.get().length >= length ? ROOM.get() : new byte[length];
        if (room.length <= LARGEST_KEPT_ROOM) {
            ROOM.set(room);
        }
        return room;
    }

    private IOException tooLong() {
        return new IOException("a " + this + " block is longer than its stated size");
    }

    private InputStream expand(InputStream block) throws IOException {
        return this == BROTLI ? new BrotliInputStream(block) : framing().decompress(block);
    }

    private StreamCodec framing() {
        return this == GZIP ? StreamCodec.GZIP : StreamCodec.LZ4;
    }

    private Decompressor newDecompressor() {
        return switch (this) {
            case DEFLATE -> DeflateDecompressor.create();

            case LZ4 -> Lz4Decompressor.create();
            case LZO -> new LzoDecompressor();
            case NONE, GZIP, SNAPPY, LZ4_HADOOP, ZSTD, BROTLI ->
                throw new IllegalStateException(this + " is read otherwise");
        };
    }

    private Compressor newCompressor() {
        return switch (this) {
            case DEFLATE -> DeflateCompressor.create(DEFLATE_LEVEL);
            case SNAPPY -> SnappyCompressor.create();
            case LZ4 -> Lz4Compressor.create();
            case LZO -> new LzoCompressor();
            case ZSTD -> ZstdCompressor.create();
            case NONE, GZIP, LZ4_HADOOP, BROTLI -> throw new IllegalStateException(this + " is not a single block");
        };
    }
}
