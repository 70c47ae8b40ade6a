package dev.skep.formats.orc;

/// The integer encoding of Hive 0.11: arithmetic sequences and lists of varints.
final class RleV1Decoder extends IntegerDecoder {
    private static final int SHORTEST_SEQUENCE = 3;

    RleV1Decoder(OrcStream in, boolean signed) {
        super(in, signed);
    }

    @Override
    int decodeRuns(long[] out, int at, int goal) {
        while (at < goal) {
            int control = in.readByte();
            if (control >= 0) {
                long step = in.readByte();
                long value = restoreSign(in.readVarint());
                for (int end = at + control + SHORTEST_SEQUENCE; at < end; at++) {
                    out[at] = value;
                    value += step;
                }
            } else {
                for (int end = at - control; at < end; at++) {
                    out[at] = restoreSign(in.readVarint());
                }
            }
        }
        return at;
    }
}
