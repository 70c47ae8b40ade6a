package dev.skep.formats.orc;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Scratch;

/// Where each of some strings or lists starts and ends, when they lie one after another.
record Extents(int[] starts, int[] ends, int total) {
    private static final int PIECE = 4096;

    /// Those of four bits, which are decoded as bytes.
    private static final int MOST_SMALL_INDEXES = 16;

    /// Adds up the lengths of `count` rows. A NULL is empty.
    static Extents read(IntegerDecoder lengths, int count, Nulls nulls, Scratch scratch) {
        int[] ends = scratch.ints(count);
        readIndexes(lengths, ends, count - nulls.count(), Integer.MAX_VALUE);
        nulls.spread(ends, count, 0);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += ends[i];
            ends[i] = (int) total;
        }
        if (total > Integer.MAX_VALUE - 16) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Cannot read " + lengths.in.fileName() + ": " + count + " values of one column take more than 2 GB",
                    "Unless the file is damaged, write it again with a smaller orc.stripe.size.");
        }
        int[] starts = scratch.ints(count);
        if (count > 0) {
            starts[0] = 0;
            System.arraycopy(ends, 0, starts, 1, count - 1);
        }
        return new Extents(starts, ends, (int) total);
    }

    /// Reads `count` values that must be at least 0 and less than `bound`.
    static void readIndexes(IntegerDecoder decoder, int[] out, int count, int bound) {
        boolean inRange = bound <= MOST_SMALL_INDEXES
                ? readSmall(decoder, out, count, bound - 1)
                : readAny(decoder, out, count, bound - 1L);
        if (!inRange) {
            throw decoder.in.damaged("a length or an index is out of range");
        }
    }

    private static boolean readSmall(IntegerDecoder decoder, int[] out, int count, int greatest) {
        byte[] piece = new byte[Math.min(count, PIECE) + IntegerDecoder.SMALL_SLACK];
        for (int at = 0; at < count; at += PIECE) {
            int taken = Math.min(PIECE, count - at);
            if (decoder.readSmall(piece, taken) < taken || !IntegerDecoder.allUpTo(greatest, piece, taken)) {
                return false;
            }
            for (int i = 0; i < taken; i++) {
                out[at + i] = piece[i];
            }
        }
        return true;
    }

    private static boolean readAny(IntegerDecoder decoder, int[] out, int count, long greatest) {
        long[] piece = new long[Math.min(count, PIECE)];
        long signs = 0;
        for (int at = 0; at < count; at += PIECE) {
            int taken = Math.min(PIECE, count - at);
            decoder.read(piece, taken);
            for (int i = 0; i < taken; i++) {
                signs |= piece[i] | (greatest - piece[i]);
            }
            for (int i = 0; i < taken; i++) {
                out[at + i] = (int) piece[i];
            }
        }
        return signs >= 0;
    }
}
