package dev.skep.formats.parquet;

import dev.skep.formats.compression.BlockCodec;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/// The codecs that a footer can name.
public final class PageCodecs {
    private PageCodecs() {}

    /// Null for one that Skep lacks.
    public static @Nullable BlockCodec of(CompressionCodec name) {
        return switch (name) {
            case UNCOMPRESSED -> BlockCodec.NONE;
            case SNAPPY -> BlockCodec.SNAPPY;
            case GZIP -> BlockCodec.GZIP;
            case LZ4 -> BlockCodec.LZ4_HADOOP;
            case LZ4_RAW -> BlockCodec.LZ4;
            case ZSTD -> BlockCodec.ZSTD;
            case BROTLI -> BlockCodec.BROTLI;
            case LZO -> null;
        };
    }
}
