package dev.skep.formats.parquet;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.skep.formats.Damage;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// Decodes the values of one page.
interface ValueDecoder {
    /// Appends the next `count` values.
    void read(int count, StoredValues out);

    /// Null if the page holds dictionary codes.
    static @Nullable ValueDecoder of(Encoding encoding, StoredValues target, byte[] bytes, int from, int to) {
        if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
            return null;
        }
        if (encoding == Encoding.PLAIN || from == to) {
            return new PlainDecoder(bytes, from, to);
        }
        if (encoding == Encoding.RLE && target.type == BOOLEAN) {
            return booleanRuns(bytes, from + Integer.BYTES, to);
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (target.type == INT32 || target.type == INT64)) {
            return new DeltaDecoder(bytes, from, to);
        }
        if ((encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY || encoding == Encoding.DELTA_BYTE_ARRAY)
                && (target.type == BYTE_ARRAY || target.type == FIXED_LEN_BYTE_ARRAY)) {
            return new DeltaBytesDecoder(bytes, from, to, encoding == Encoding.DELTA_BYTE_ARRAY);
        }
        if (encoding == Encoding.BYTE_STREAM_SPLIT && target.width > 0) {
            return new PlainDecoder(joinStreams(bytes, from, to, target.width), 0, to - from);
        }
        throw new Damage(
                "a page of " + target.type + " values has the encoding " + encoding + ", which Skep cannot read");
    }

    private static ValueDecoder booleanRuns(byte[] bytes, int from, int to) {
        HybridDecoder runs = new HybridDecoder();
        runs.start(bytes, from, to, 1);
        return (count, out) -> {
            int[] bits = new int[count];
            runs.read(bits, 0, count);
            int at = out.add(count);
            for (int i = 0; i < count; i++) {
                out.longs[at + i] = bits[i];
            }
        };
    }

    /// The page holds every value's first byte, then every second byte, and so on.
    private static byte[] joinStreams(byte[] bytes, int from, int to, int width) {
        Damage.unless((to - from) % width == 0, "a page does not hold whole values");
        int count = (to - from) / width;
        byte[] joined = new byte[to - from + Pages.SLACK];
        for (int stream = 0; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                joined[i * width + stream] = bytes[from + stream * count + i];
            }
        }
        return joined;
    }
}
