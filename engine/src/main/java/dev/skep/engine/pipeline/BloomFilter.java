package dev.skep.engine.pipeline;

import dev.skep.core.vector.Flags;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;

/// A superset of some 64-bit codes. Each sets three bits of one word, so a test reads memory once.
public final class BloomFilter {
    private final long[] words;
    private final int shift;

    /// Takes 8 to 16 bits for each code, which lets through a few percent of the others.
    public BloomFilter(long[] codes, int count) {
        int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(count / 8));
        words = new long[1 << bits];
        shift = Long.SIZE - bits;
        for (int i = 0; i < count; i++) {
            long hash = Hashing.ofLong(codes[i]);
            words[(int) (hash >>> shift)] |= pattern(hash);
        }
    }

    /// Writes the positions of the codes that may be in the set to `rows`, and returns their number.
    public int select(long[] codes, int count, int[] rows, Scratch scratch) {
        long[] hashes = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            hashes[i] = Hashing.ofLong(codes[i]);
            rows[i] = (int) (hashes[i] >>> shift);
        }
        long[] found = Slots.gather(words, rows, count, scratch);
        byte[] flags = scratch.flags(count);
        for (int i = 0; i < count; i++) {
            long missing = pattern(hashes[i]) & ~found[i];
            flags[i] = (byte) (((missing | -missing) >>> 63) ^ 1);
        }
        return Flags.list(flags, count, rows);
    }

    private static long pattern(long hash) {
        return 1L << (hash >>> 18) | 1L << (hash >>> 24) | 1L << (hash >>> 30);
    }
}
