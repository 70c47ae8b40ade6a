package dev.skep.formats.orc;

import dev.skep.core.Lists;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.formats.skipping.BloomFilter;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;

/// The Bloom filters of one column of a stripe, which has one for each group of rows.
record StripeFilter(List<org.apache.orc.util.BloomFilter> groups) implements BloomFilter {
    private static final int MOST_HASHES = 64;

    /// The older kind of stream hashed text in the writer's character set, so it is not used.
    static BloomFilter read(Stripe stripe, int column) {
        OrcProto.Stream.Kind kind = OrcProto.Stream.Kind.BLOOM_FILTER_UTF8;
        if (!stripe.has(column, kind)) {
            return NONE;
        }
        List<org.apache.orc.util.BloomFilter> groups = new ArrayList<>();
        for (OrcProto.BloomFilter stored : Tail.parse(OrcProto.BloomFilterIndex.parser(), stripe.stream(column, kind))
                .getBloomFilterList()) {
            long[] bits = new long[stored.getUtf8Bitset().size() / Long.BYTES];
            if (bits.length == 0 || stored.getNumHashFunctions() > MOST_HASHES) {
                return NONE;
            }
            stored.getUtf8Bitset()
                    .asReadOnlyByteBuffer()
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(bits);
            groups.add(new org.apache.orc.util.BloomFilter(bits, stored.getNumHashFunctions()));
        }
        return groups.isEmpty() ? NONE : new StripeFilter(groups);
    }

    @Override
    public boolean mayContain(FlatVector values, int row) {
        return Lists.any(
                groups,
                group -> values instanceof BytesVector texts
                        ? group.testBytes(texts.data(), texts.starts()[row], texts.length(row))
                        : group.testLong(Ordering.low(values, row)));
    }
}
