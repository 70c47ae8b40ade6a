package dev.skep.formats.orc.write;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.orc.OrcProto;
import org.apache.orc.protobuf.ByteString;
import org.apache.orc.util.BloomFilter;

/// The Bloom filters of one column of a stripe, one for each group of rows.
final class GroupFilters {
    private final Type type;
    private final BloomFilter filter;
    private final OrcProto.BloomFilterIndex.Builder index = OrcProto.BloomFilterIndex.newBuilder();

    GroupFilters(Type type, WriteOptions options) {
        this.type = type;
        this.filter = new BloomFilter(options.groupRows(), options.bloomFilterError());
    }

    /// @param values none is NULL
    void add(FlatVector values) {
        for (int row = 0; row < values.size(); row++) {
            if (type instanceof DecimalType decimal) {
                filter.add(Statistics.decimalText(decimal, values, row).getBytes(StandardCharsets.US_ASCII));
            } else if (values instanceof BytesVector texts) {
                filter.addBytes(texts.data(), texts.starts()[row], texts.length(row));
            } else if (values instanceof DoubleVector reals) {
                filter.addDouble(reals.values()[row]);
            } else {
                filter.addLong(
                        values instanceof WideVector ? Statistics.millis(values, row) : Ordering.low(values, row));
            }
        }
    }

    void endGroup() {
        ByteBuffer bits =
                ByteBuffer.allocate(Long.BYTES * filter.getBitSet().length).order(ByteOrder.LITTLE_ENDIAN);
        bits.asLongBuffer().put(filter.getBitSet());
        index.addBloomFilter(OrcProto.BloomFilter.newBuilder()
                .setNumHashFunctions(filter.getNumHashFunctions())
                .setUtf8Bitset(ByteString.copyFrom(bits)));
        filter.reset();
    }

    byte[] message() {
        return index.build().toByteArray();
    }

    long retainedBytes() {
        return (index.getBloomFilterCount() + 1L) * filter.sizeInBytes();
    }
}
