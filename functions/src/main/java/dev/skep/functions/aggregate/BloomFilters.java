package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Binary;
import dev.skep.core.vector.FlatVector;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.hash.HiveHash;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// Sets that answer "perhaps" or "no". Tables may store them, so they rest on a hash that never changes.
///
/// A filter is four bytes that stand for its values' type, and then its bits.
@Declare(
        name = "bloom_filter",
        usage = "bloom_filter(value[, expected])",
        doc =
                "A Bloom filter of the values, for `in_bloom_filter`. It errs 1% of the time with `expected` distinct values, 100,000 if not given. Its bytes are not those of Hive's filters.")
@Example(sql = "SELECT in_bloom_filter(2, bloom_filter(x)) FROM (SELECT explode(array(1, 2)) AS x) t", result = "true")
public final class BloomFilters implements AggregateFunction {
    private static final int HEADER = Integer.BYTES;
    private static final int BITS_PER_VALUE = 10;
    private static final int PROBES = 7;
    private static final long USUAL_VALUES = 100_000;
    private static final long MOST_VALUES = 100_000_000;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 2);
        long expected = call.arity() == 1 ? USUAL_VALUES : call.constant(1, Long.class, "a whole number");
        if (expected < 1 || expected > MOST_VALUES) {
            throw call.wrongArguments("A filter expects from 1 to 100,000,000 values.");
        }
        List<Type> parameters = new ArrayList<>(call.types());
        parameters.set(0, widest(call.type(0)));
        return call.bound(PrimitiveType.BINARY, parameters);
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        long expected = (Long) function.constants().getOrDefault(1, USUAL_VALUES);
        int length = HEADER + (int) Math.ceilDiv(expected * BITS_PER_VALUE, Byte.SIZE);
        Type type = function.parameterTypes().getFirst();
        return new Summaries(
                PrimitiveType.BINARY,
                () -> new Bits(type, ByteBuffer.allocate(length).putInt(tag(type))));
    }

    @Scalar(
            name = "in_bloom_filter",
            types = Probe.class,
            canFail = true,
            doc = "False if `value` is not among those that `bloom_filter` saw, and true if it probably is.")
    @Example(sql = "SELECT in_bloom_filter('b', bloom_filter('a'))", result = "false")
    public static boolean contains(Value value, @Sql("binary") Bytes filter, @State Tag expected) {
        if (filter.length() <= HEADER || ByteBuffer.wrap(filter.data()).getInt(filter.start()) != expected.tag) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "This is not a Bloom filter of " + value.type() + " values",
                    "Make it with bloom_filter, of values of the same type.");
        }
        int hash = HiveHash.VERSION_2.of(value.type(), value.vector(), value.row());
        for (int probe = 0; probe < PROBES; probe++) {
            long bit = bit(hash, probe, filter.length());
            if ((filter.data()[filter.start() + (int) (bit >>> 3)] & (1 << (bit & 7))) == 0) {
                return false;
            }
        }
        return true;
    }

    /// Chooses the types of `in_bloom_filter`.
    public static final class Probe implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            return call.bound(PrimitiveType.BOOLEAN, widest(call.type(0)), PrimitiveType.BINARY);
        }
    }

    /// What a filter must start with.
    public static final class Tag {
        private final int tag;

        public Tag(BoundFunction function, Environment environment) {
            tag = tag(function.parameterTypes().getFirst());
        }
    }

    private static int tag(Type type) {
        return type.toString().hashCode();
    }

    /// Lets a filter of INTs be asked about a BIGINT, say.
    private static Type widest(Type type) {
        return Types.isInteger(type)
                ? PrimitiveType.BIGINT
                : Types.isFloatingPoint(type) ? PrimitiveType.DOUBLE : Types.isText(type) ? PrimitiveType.STRING : type;
    }

    private static long bit(int hash, int probe, int filterLength) {
        long mixed = (Integer.toUnsignedLong(hash) * PROBES + probe + 1) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
        return HEADER * Byte.SIZE + Math.unsignedMultiplyHigh(mixed, (long) (filterLength - HEADER) * Byte.SIZE);
    }

    private record Bits(Type type, ByteBuffer filter) implements Summary {
        @Override
        public void add(FlatVector values, int row) {
            int hash = HiveHash.VERSION_2.of(type, values, row);
            for (int probe = 0; probe < PROBES; probe++) {
                long bit = bit(hash, probe, filter.capacity());
                toBytes()[(int) (bit >>> 3)] |= (byte) (1 << (bit & 7));
            }
        }

        @Override
        public void merge(ByteBuffer other) {
            for (int i = 0; other.hasRemaining(); i++) {
                toBytes()[i] |= other.get();
            }
        }

        @Override
        @SuppressWarnings("ByteBufferBackingArray") // It is always one that was allocated whole.
        public byte[] toBytes() {
            return filter.array();
        }

        @Override
        public Binary result() {
            return new Binary(toBytes());
        }

        @Override
        public long retainedBytes() {
            return filter.capacity();
        }
    }
}
