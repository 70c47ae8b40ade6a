package dev.skep.formats.avro;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.formats.Damage;
import dev.skep.formats.compression.BlockCodec;
import dev.skep.formats.compression.OutputCompression;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.container.Expansion;
import dev.skep.formats.serde.ByteCursor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/// How the blocks of an Avro file are compressed. The names are those in a file's header.
enum AvroCodec {
    NULL,
    DEFLATE,

    /// One block, then the CRC-32 of its plain bytes.
    SNAPPY,
    BZIP2,
    XZ,
    ZSTANDARD;

    /// Twice what the highest preset needs. A damaged header could ask for gigabytes.
    private static final int XZ_MOST_KILOBYTES = 128 * 1024;

    static Optional<AvroCodec> named(String name) {
        return Arrays.stream(values())
                .filter(codec -> codec.note().equalsIgnoreCase(name))
                .findFirst();
    }

    static AvroCodec forOutput(Settings settings) {
        String name = settings.get(OutputCompression.ENABLED) ? settings.get(AvroOptions.CODEC) : NULL.note();
        return named(name)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "There is no Avro codec " + name,
                        "Set " + AvroOptions.CODEC.key() + " to deflate, snappy, bzip2, xz, zstandard or null."));
    }

    String note() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The plain bytes of a block, which may be kept in `space`.
    ByteCursor expand(ByteCursor stored, BytesBuilder space) {
        space.moveTo(0);
        switch (this) {
            case NULL -> {
                return stored;
            }
            case DEFLATE -> Expansion.inflate(stored, true, space);
            case SNAPPY -> {
                // The block starts with its plain size, in Avro's form but for the sign.
                long zigzag = new ByteCursor(stored.data(), stored.position(), stored.end()).readZigzag();
                long size = zigzag << 1 ^ zigzag >> 63;
                Expansion.appendBlock(BlockCodec.SNAPPY, stored, stored.remaining() - Integer.BYTES, size, space);
                Damage.unless(stored.readInt() == checksum(space), "a block's checksum is wrong");
            }
            case BZIP2 -> Expansion.append(StreamCodec.BZIP2, stored, space);
            case XZ -> Expansion.appendStream(in -> new XZInputStream(in, XZ_MOST_KILOBYTES), stored, space);
            case ZSTANDARD -> Expansion.append(StreamCodec.ZSTD, stored, space);
        }
        return ByteCursor.of(space);
    }

    byte[] compress(BytesBuilder block) throws IOException {
        byte[] plain = block.room(0);
        int length = block.position();
        return switch (this) {
            case NULL -> Arrays.copyOf(plain, length);
            case DEFLATE -> BlockCodec.DEFLATE.compress(plain, 0, length);
            case SNAPPY -> {
                byte[] stored = BlockCodec.SNAPPY.compress(plain, 0, length);
                yield ByteBuffer.allocate(stored.length + Integer.BYTES)
                        .put(stored)
                        .putInt(checksum(block))
                        .array();
            }
            case BZIP2 -> StreamCodec.BZIP2.compress(plain, length);
            case XZ -> {
                ByteArrayOutputStream stored = new ByteArrayOutputStream();
                try (XZOutputStream out = new XZOutputStream(stored, new LZMA2Options(1))) {
                    out.write(plain, 0, length);
                }
                yield stored.toByteArray();
            }
            case ZSTANDARD -> BlockCodec.ZSTD.compress(plain, 0, length);
        };
    }

    private static int checksum(BytesBuilder bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes.room(0), 0, bytes.position());
        return (int) crc.getValue();
    }
}
