package dev.skep.formats.parquet;

import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.skipping.BloomFilter;
import io.airlift.compress.v3.xxhash.XxHash64Hasher;
import org.apache.parquet.format.BloomFilterHeader;
import org.jspecify.annotations.Nullable;

/// Parquet's Bloom filter. A value's hash picks one block of eight words, and one bit in each of them.
final class SplitBlockFilter implements BloomFilter {
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };
    private static final int BLOCK_BYTES = 32;
    private static final int LONGEST_HEADER = 64;
    private static final int LARGEST = 128 << 20;

    /// A filter can be megabytes long, so the first few values each fetch just their block.
    private static final int MOST_SINGLE_READS = 4;

    private final InputFile file;
    private final long start;
    private final int length;
    private final int width;
    private byte @Nullable [] whole;
    private int reads;

    private SplitBlockFilter(InputFile file, long start, int length, int width) {
        this.file = file;
        this.start = start;
        this.length = length;
        this.width = width;
    }

    /// A filter that is damaged, or of an unknown kind, rules nothing out.
    ///
    /// @param width the bytes of a stored integer; 0 for byte arrays
    static BloomFilter read(InputFile file, long offset, int width) {
        if (offset <= 0 || offset >= file.length()) {
            return NONE;
        }
        byte[] bytes = file.read(offset, (int) Math.min(LONGEST_HEADER, file.length() - offset));
        BloomFilterHeader header = new BloomFilterHeader();
        int end = Thrift.read(header, bytes, 0, bytes.length);
        int length = header.getNumBytes();
        boolean usable = end >= 0
                && Damage.required(header.getAlgorithm()).isSetBLOCK()
                && Damage.required(header.getHash()).isSetXXHASH()
                && Damage.required(header.getCompression()).isSetUNCOMPRESSED()
                && length > 0
                && length % BLOCK_BYTES == 0
                && length <= Math.min(LARGEST, file.length() - offset - end);
        return usable ? new SplitBlockFilter(file, offset + end, length, width) : NONE;
    }

    @Override
    public boolean mayContain(FlatVector values, int row) {
        long hash = hash(values, row);
        int block = (int) ((hash >>> 32) * (length / BLOCK_BYTES) >>> 32) * BLOCK_BYTES;
        if (whole == null && ++reads > MOST_SINGLE_READS) {
            whole = file.read(start, length);
        }
        return whole == null
                ? hasBits(file.read(start + block, BLOCK_BYTES), 0, (int) hash)
                : hasBits(whole, block, (int) hash);
    }

    private long hash(FlatVector values, int row) {
        if (values instanceof BytesVector texts) {
            return XxHash64Hasher.hash(texts.data(), texts.starts()[row], texts.length(row));
        }
        byte[] plain = new byte[Long.BYTES];
        Words.writeLong(plain, 0, Ordering.low(values, row));
        return XxHash64Hasher.hash(plain, 0, width);
    }

    private static boolean hasBits(byte[] bytes, int block, int key) {
        for (int i = 0; i < SALTS.length; i++) {
            if ((Words.readInt(bytes, block + Integer.BYTES * i) >>> (key * SALTS[i] >>> 27) & 1) == 0) {
                return false;
            }
        }
        return true;
    }
}
