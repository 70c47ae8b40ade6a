package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import java.nio.ByteBuffer;

/// Counts distinct values in little memory: exactly by their hashes at first, and then with HyperLogLog, read as in
/// Ertl, "New cardinality estimation algorithms for HyperLogLog sketches".
@Declare(
        name = "approx_distinct",
        usage = "approx_distinct(value)",
        doc = "About how many distinct values there are: exact up to 1,000, and usually within 1% above that.")
@Example(sql = "SELECT approx_distinct(x) FROM (SELECT explode(array(2, NULL, 1, 2)) AS x) t", result = "2")
public final class DistinctEstimate implements AggregateFunction {
    private static final int INDEX_BITS = 14;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int MOST_HASHES = 1024;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        return call.bound(PrimitiveType.BIGINT, call.type(0));
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        return new Summaries(PrimitiveType.BIGINT, Counter::new);
    }

    private static final class Counter implements Summary {
        /// An open-addressed set, in which 0 is a free slot.
        private long[] hashes = new long[4];

        private int count;
        /// Empty until there are too many hashes.
        private byte[] registers = {};

        @Override
        public void add(FlatVector values, int row) {
            // The engine's hash is made for tables; this needs all of its bits to be random.
            long hash = Hashing.of(values, row);
            hash = (hash ^ (hash >>> 32)) * 0xBF58476D1CE4E5B9L;
            hash = (hash ^ (hash >>> 29)) * 0x94D049BB133111EBL;
            add((hash ^ (hash >>> 32)) | 1);
        }

        private void add(long hash) {
            if (registers.length > 0) {
                int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
                registers[index] = (byte) Math.max(registers[index], Long.numberOfLeadingZeros(hash << INDEX_BITS) + 1);
                return;
            }
            int slot = (int) (hash >>> 32) & (hashes.length - 1);
            while (hashes[slot] != 0 && hashes[slot] != hash) {
                slot = (slot + 1) & (hashes.length - 1);
            }
            count += hashes[slot] == 0 ? 1 : 0;
            hashes[slot] = hash;
            if (2 * count > hashes.length) {
                grow(count > MOST_HASHES);
            }
        }

        private void grow(boolean toRegisters) {
            long[] old = hashes;
            hashes = new long[toRegisters ? 0 : 2 * old.length];
            registers = toRegisters ? new byte[REGISTERS] : registers;
            count = 0;
            for (long hash : old) {
                if (hash != 0) {
                    add(hash);
                }
            }
        }

        @Override
        public void merge(ByteBuffer other) {
            if (other.remaining() < REGISTERS) {
                while (other.hasRemaining()) {
                    add(other.getLong());
                }
                return;
            }
            if (registers.length == 0) {
                grow(true);
            }
            for (int i = 0; i < REGISTERS; i++) {
                registers[i] = (byte) Math.max(registers[i], other.get());
            }
        }

        /// The registers, or else the hashes, which are always shorter.
        @Override
        public byte[] toBytes() {
            if (registers.length > 0) {
                return registers;
            }
            ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES);
            for (long hash : hashes) {
                if (hash != 0) {
                    bytes.putLong(hash);
                }
            }
            return bytes.array();
        }

        @Override
        public Long result() {
            if (registers.length == 0) {
                return (long) count;
            }
            int empty = 0;
            double sum = 0;
            for (byte register : registers) {
                empty += register == 0 ? 1 : 0;
                sum += register == 0 ? 0 : Math.scalb(1.0, -register);
            }
            // Ertl's series for the registers that are still empty.
            double power = (double) empty / REGISTERS;
            double series = power;
            for (double weight = 1; power > 0 && power < 1; weight *= 2) {
                power *= power;
                series += power * weight;
            }
            return Math.round(REGISTERS / (2 * Math.log(2)) * REGISTERS / (sum + REGISTERS * series));
        }

        @Override
        public long retainedBytes() {
            return 64 + 8L * hashes.length + registers.length;
        }
    }
}
