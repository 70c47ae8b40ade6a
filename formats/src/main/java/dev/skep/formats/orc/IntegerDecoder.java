package dev.skep.formats.orc;

/// Decodes a stream of run-length encoded integers.
abstract sealed class IntegerDecoder permits RleV1Decoder, RleV2Decoder, ByteDecoder {
    /// No encoding has a longer run.
    static final int LONGEST_RUN = 512;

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

    /// Decodes whole runs into `out` from `at` on until `goal` is reached, and returns where the last one ends.
    abstract int decodeRuns(long[] out, int at, int goal);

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
