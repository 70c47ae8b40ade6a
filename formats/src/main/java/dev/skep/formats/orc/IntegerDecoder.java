package dev.skep.formats.orc;

import dev.skep.core.vector.Words;
/// Decodes a stream of run-length encoded integers.

abstract sealed class IntegerDecoder permits RleV1Decoder, RleV2Decoder, ByteDecoder {
    /// No encoding has a longer run.
    static final int LONGEST_RUN = 512;

    /// How many bytes [#readSmall] may write past the last value.
    static final int SMALL_SLACK = LONGEST_RUN + 32;

    final OrcStream in;

    /// 1 if values are zigzag encoded, else 0.
    private final int zigzag;

    /// The run that the last call took only a part of.
    private final long[] pending = new long[LONGEST_RUN];

    private int pendingPosition;
    private int pendingLimit;

    IntegerDecoder(OrcStream in, boolean signed) {
        this.in = in;
        this.zigzag = signed ? 1 : 0;
    }

    /// Puts the next `count` values at the start of `out`.
    final void read(long[] out, int count) {
        int filled = takePending(out, 0, count);
        if (count - filled >= LONGEST_RUN) {
            filled = decodeRuns(out, filled, count - LONGEST_RUN + 1);
        }
        while (filled < count) {
            pendingLimit = decodeRuns(pending, 0, 1);
            pendingPosition = 0;
            filled += takePending(out, filled, count - filled);
        }
    }

    /// As [#read], but stops before a value that no byte holds. Returns the number of values.
    final int readSmall(byte[] out, int count) {
        int filled = takePending(out, 0, count);
        while (filled < count && pendingPosition == pendingLimit) {
            int reached = decodeSmallRuns(out, filled, count);
            pendingPosition = 0;
            if (reached == filled) {
                pendingLimit = decodeRuns(pending, 0, 1);
                filled = takePending(out, filled, count);
            } else {
                filled = Math.min(reached, count);
                pendingLimit = reached - filled;
                for (int i = 0; i < pendingLimit; i++) {
                    pending[i] = out[filled + i];
                }
            }
        }
        return filled;
    }

    /// Whether the first `count` of `values`, which has a word to spare, lie between 0 and `greatest`.
    static boolean allUpTo(int greatest, byte[] values, int count) {
        Words.writeLong(values, count, 0);
        long room = Words.repeat(Byte.MAX_VALUE - greatest);
        long signs = 0;
        for (int i = 0; i < count; i += Long.BYTES) {
            long word = Words.readLong(values, i);
            signs |= word | (word + room);
        }
        return (signs & Words.repeat(0x80)) == 0;
    }

    /// Decodes whole runs into `out` from `at` on until `goal` is reached, and returns where the last one ends.
    abstract int decodeRuns(long[] out, int at, int goal);

    /// The same for as long as runs come that have a quick way to bytes.
    int decodeSmallRuns(byte[] out, int at, int goal) {
        return at;
    }

    /// Returns where it stopped.
    private int takePending(byte[] out, int from, int to) {
        int at = from;
        while (at < to
                && pendingPosition < pendingLimit
                && pending[pendingPosition] == (byte) pending[pendingPosition]) {
            out[at++] = (byte) pending[pendingPosition++];
        }
        return at;
    }

    /// Undoes zigzag encoding if this stream has it.
    final long restoreSign(long stored) {
        return (stored >>> zigzag) ^ -(stored & zigzag);
    }

    final int zigzag() {
        return zigzag;
    }

    private int takePending(long[] out, int at, int most) {
        int taken = Math.min(most, pendingLimit - pendingPosition);
        System.arraycopy(pending, pendingPosition, out, at, taken);
        pendingPosition += taken;
        return taken;
    }
}
