package dev.skep.functions.aggregate;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.Words;
import java.util.Arrays;

/// Counts each group's distinct values: exactly by their hashes at first, and then with HyperLogLog, read as in Ertl,
/// "New cardinality estimation algorithms for HyperLogLog sketches".
///
/// A state is one array: the hashes, or the registers, which are always longer.
final class HyperLogLogs implements Accumulator {
    private static final int INDEX_BITS = 12;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int MOST_HASHES = 32;
    private static final int MOST_RANK = 48;
    private static final long TOP_BITS = Words.repeat(0x80);

    private byte[][] states = {};
    private int[] lengths = {};
    private long stateBytes;

    @Override
    public Type partialType() {
        return PrimitiveType.BINARY;
    }

    @Override
    public void ensureGroups(int count) {
        int known = states.length;
        lengths = States.grown(lengths, count);
        if (lengths.length > known) {
            states = Arrays.copyOf(states, lengths.length);
            Arrays.fill(states, known, states.length, new byte[0]);
        }
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        long[] hashes = Hashing.ofAll(arguments[0], scratch);
        boolean[] nulls = Slots.anyNull(arguments, count, scratch);
        scramble(hashes, count);

        for (int i = 0; i < count; i++) {
            if (nulls != null && nulls[i]) {
                continue;
            }
            byte[] state = states[groups[i]];
            if (state.length == REGISTERS) {
                observe(state, hashes[i]);
            } else {
                addToHashes(groups[i], hashes[i]);
            }
        }
    }

    /// The engine's hash is made for tables; this needs all of its bits to be random.
    private static void scramble(long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            long hash = (hashes[i] ^ (hashes[i] >>> 32)) * 0xBF58476D1CE4E5B9L;
            hash = (hash ^ (hash >>> 29)) * 0x94D049BB133111EBL;
            hashes[i] = hash ^ (hash >>> 32);
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        BytesVector others = (BytesVector) partials;
        for (int i = 0; i < count; i++) {
            if (others.length(i) == REGISTERS) {
                raise(registers(groups[i]), others.data(), others.starts()[i]);
                continue;
            }
            for (int at = others.starts()[i]; at < others.ends()[i]; at += Long.BYTES) {
                add(groups[i], Words.readLong(others.data(), at));
            }
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        BytesBuilder out = new BytesBuilder();
        out.room(Arrays.stream(lengths, from, from + count).sum());
        for (int group = from; group < from + count; group++) {
            out.appendBytes(states[group], 0, lengths[group]);
        }
        return out.build();
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        long[] counts = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            counts[i] = lengths[from + i] == REGISTERS ? estimate(states[from + i]) : lengths[from + i] / Long.BYTES;
        }
        return new LongVector(count, counts, null);
    }

    @Override
    public long retainedBytes() {
        return stateBytes + 32L * states.length;
    }

    /// The count behind one state; -1 if the bytes are no state.
    static long countOf(byte[] state) {
        if (state.length != REGISTERS) {
            return state.length % Long.BYTES == 0 && state.length <= MOST_HASHES * Long.BYTES
                    ? state.length / Long.BYTES
                    : -1;
        }
        for (byte register : state) {
            if (register < 0 || register > MOST_RANK) {
                return -1;
            }
        }
        return estimate(state);
    }

    private void add(int group, long hash) {
        if (lengths[group] == REGISTERS) {
            observe(states[group], hash);
        } else {
            addToHashes(group, hash);
        }
    }

    private static void observe(byte[] state, long hash) {
        int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
        int rank = Long.numberOfLeadingZeros(hash << INDEX_BITS | 1L << (Long.SIZE - MOST_RANK)) + 1;
        int shortfall = state[index] - rank;
        state[index] = (byte) (state[index] - (shortfall & (shortfall >> 31)));
    }

    private void addToHashes(int group, long hash) {
        int length = lengths[group];
        for (int at = 0; at < length; at += Long.BYTES) {
            if (Words.readLong(states[group], at) == hash) {
                return;
            }
        }
        if (length == MOST_HASHES * Long.BYTES) {
            observe(registers(group), hash);
            return;
        }
        if (length == states[group].length) {
            replace(group, Arrays.copyOf(states[group], Math.max(2 * Long.BYTES, 4 * length)));
        }
        Words.writeLong(states[group], length, hash);
        lengths[group] += Long.BYTES;
    }

    /// The group's registers, made from its hashes if it has none yet.
    private byte[] registers(int group) {
        byte[] hashes = states[group];
        int length = lengths[group];
        if (length != REGISTERS) {
            replace(group, new byte[REGISTERS]);
            lengths[group] = REGISTERS;
            for (int at = 0; at < length; at += Long.BYTES) {
                observe(states[group], Words.readLong(hashes, at));
            }
        }
        return states[group];
    }

    private void replace(int group, byte[] state) {
        stateBytes += state.length - states[group].length;
        states[group] = state;
    }

    /// Keeps the greater of each pair of registers, eight at a time.
    private static void raise(byte[] registers, byte[] others, int start) {
        for (int at = 0; at < REGISTERS; at += Long.BYTES) {
            long own = Words.readLong(registers, at);
            long other = Words.readLong(others, start + at);
            long keepsOwn = ((((own | TOP_BITS) - other) & TOP_BITS) >>> 7) * 0xFF;
            Words.writeLong(registers, at, (own & keepsOwn) | (other & ~keepsOwn));
        }
    }

    /// A shift takes only the lowest six bits of its distance, which are one register.
    private static long weightOfFour(long registers) {
        long one = 1L << MOST_RANK;
        return (one >>> registers)
                + (one >>> (registers >>> 8))
                + (one >>> (registers >>> 16))
                + (one >>> (registers >>> 24));
    }

    private static long estimate(byte[] registers) {
        long empty = 0;
        long weights = 0;
        for (int at = 0; at < REGISTERS; at += Long.BYTES) {
            long word = Words.readLong(registers, at);
            empty += Long.bitCount(Words.matches(word, 0));
            weights += weightOfFour(word) + weightOfFour(word >>> 32);
        }
        double sum = Math.scalb((double) weights, -MOST_RANK) - (double) empty;
        // Ertl's series for the registers that are still empty.
        double power = (double) empty / REGISTERS;
        double series = power;
        for (double weight = 1; power > 0 && power < 1; weight *= 2) {
            power *= power;
            series += power * weight;
        }
        return Math.round(REGISTERS / (2 * Math.log(2)) * REGISTERS / (sum + REGISTERS * series));
    }
}
