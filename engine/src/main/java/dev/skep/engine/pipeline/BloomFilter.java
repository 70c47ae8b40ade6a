package dev.skep.engine.pipeline;

import dev.skep.core.vector.Flags;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;

/// A superset of some 64-bit codes, which lets through a few percent of the others. Each sets bits of one word, so a
/// test reads memory once: three bits, or just one if the codes are so few that a long table still stays in the
/// processor's cache. That test is quicker.
public final class BloomFilter {
    private static final int MOST_FOR_ONE_BIT = 1 << 17;

    private final boolean oneBit;
    private final long[] words;
    private final int shift;

    /// Takes 32 to 64 bits for each of few codes, and 8 to 16 for each of many.
    public BloomFilter(long[] codes, int count) {
        oneBit = count < MOST_FOR_ONE_BIT;
        int bits = Integer.SIZE
                - Integer.numberOfLeadingZeros(oneBit ? Math.max(count / 2, Math.min(8 * count + 1, 2047)) : count / 8);
        words = new long[1 << bits];
        shift = Long.SIZE - bits;
        for (int i = 0; i < count; i++) {
            long hash = Hashing.ofLong(codes[i]);
            words[(int) (hash >>> shift)] |= oneBit ? 1L << (hash >>> shift - 6) : pattern(hash);
        }
    }

    /// Writes the positions of the codes that may be in the set to `rows`, and returns their number.
    public int select(long[] codes, int count, int[] rows, Scratch scratch) {
        if (oneBit) {
            placeBits(codes, count, shift - 6, rows);
            return LongBitmap.selectSet(words, rows, count, scratch);
        }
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

    private static void placeBits(long[] codes, int count, int shift, int[] bits) {
        for (int i = 0; i < count; i++) {
            bits[i] = (int) (Hashing.ofLong(codes[i]) >>> shift);
        }
    }

    private static long pattern(long hash) {
        return 1L << (hash >>> 18) | 1L << (hash >>> 24) | 1L << (hash >>> 30);
    }
}
