package dev.skep.formats.parquet.write;

import dev.skep.formats.compression.BlockCodec;
import dev.skep.formats.parquet.PageCodecs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/// Compresses the pages of one column chunk.
///
/// Snappy gains little on values such as random ids, and they are the slowest for it to write and to read. Their pages
/// are stored as they are, which its format allows.
final class PageCompressor implements BytesInputCompressor {
    private static final double MOST_USEFUL_SHARE = 0.87;
    private static final int PAGES_BETWEEN_TRIALS = 8;
    private static final int LEAST_JUDGED_BYTES = 4096;

    private final org.apache.parquet.format.CompressionCodec name;
    private final Gathered plain = new Gathered();
    private int pagesToStore;

    PageCompressor(org.apache.parquet.format.CompressionCodec name) {
        this.name = name;
    }

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        BlockCodec codec = Objects.requireNonNull(PageCodecs.of(name));
        int length = Math.toIntExact(page.size());
        if (codec == BlockCodec.NONE) {
            return page;
        }
        if (pagesToStore > 0 && length > 0) {
            pagesToStore--;
            return BytesInput.concat(BytesInput.from(BlockCodec.snappyLiteralHeader(length)), page);
        }
        plain.reset();
        page.writeAllTo(plain);
        byte[] block = codec.compress(plain.bytes(), 0, length);
        if (codec == BlockCodec.SNAPPY && length >= LEAST_JUDGED_BYTES && block.length > MOST_USEFUL_SHARE * length) {
            pagesToStore = PAGES_BETWEEN_TRIALS;
        }
        return BytesInput.from(block);
    }

    @Override
    public CompressionCodecName getCodecName() {
        return CompressionCodecName.fromParquet(name);
    }

    @Override
    public void release() {}

    private static final class Gathered extends ByteArrayOutputStream {

        byte[] bytes() {
            return buf;
        }
    }
}
