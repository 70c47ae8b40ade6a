package dev.skep.formats.parquet;

import dev.skep.formats.Damage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Decodes byte arrays whose lengths come first: DELTA_LENGTH_BYTE_ARRAY, and DELTA_BYTE_ARRAY, in which each value
/// also takes its start from the one before.
final class DeltaBytesDecoder implements ValueDecoder {
    private static final int RUN = 4096;

    private final @Nullable DeltaDecoder prefixDecoder;
    private final DeltaDecoder suffixDecoder;
    private final Cursor suffixBytes;
    private final long[] prefixes = new long[RUN];
    private final long[] suffixes = new long[RUN];
    private byte[] previous = {};

    DeltaBytesDecoder(byte[] bytes, int from, int to, boolean prefixed) {
        prefixDecoder = prefixed ? new DeltaDecoder(bytes, from, to) : null;
        int start = prefixed ? DeltaDecoder.end(bytes, from, to) : from;
        suffixDecoder = new DeltaDecoder(bytes, start, to);
        suffixBytes = new Cursor(bytes, DeltaDecoder.end(bytes, start, to), to);
    }

    @Override
    public void read(int count, StoredValues out) {
        for (int done = 0; done < count; done += RUN) {
            readRun(Math.min(RUN, count - done), out);
        }
    }

    private void readRun(int count, StoredValues out) {
        if (prefixDecoder != null) {
            prefixDecoder.read(prefixes, 0, count);
        }
        suffixDecoder.read(suffixes, 0, count);
        long total = 0;
        long suffixTotal = 0;
        long length = previous.length;
        for (int i = 0; i < count; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            Damage.unless(prefix >= 0 && prefix <= length && suffix >= 0, "a value's length is unsound");
            length = (long) prefix + suffix;
            Damage.unless(out.width == 0 || length == out.width, "a value's length is unsound");
            total += length;
            suffixTotal += suffix;
        }
        int source = suffixBytes.take(suffixTotal);
        int at = out.add(count);
        int position = out.addData(total);
        for (int i = 0; i < count; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            System.arraycopy(
                    i == 0 ? previous : out.data, i == 0 ? 0 : out.starts[at + i - 1], out.data, position, prefix);
            System.arraycopy(suffixBytes.bytes, source, out.data, position + prefix, suffix);
            source += suffix;
            out.starts[at + i] = position;
            position += prefix + suffix;
            out.ends[at + i] = position;
        }
        previous = Arrays.copyOfRange(out.data, out.starts[at + count - 1], position);
    }
}
