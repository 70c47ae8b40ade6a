package dev.skep.formats.orc;

import java.util.Arrays;

/// Signed bytes as repeats and literal lists: TINYINT, a union's tags, and booleans eight at a time.
final class ByteDecoder extends IntegerDecoder {
    private static final int SHORTEST_REPEAT = 3;

    ByteDecoder(OrcStream in) {
        super(in, false);
    }

    @Override
    int decodeRuns(long[] out, int at, int goal) {
        while (at < goal) {
            int control = in.readByte();
            if (control >= 0) {
                int end = at + control + SHORTEST_REPEAT;
                Arrays.fill(out, at, end, in.readByte());
                at = end;
            } else {
                int count = -control;
                in.require(count);
                byte[] bytes = in.bytes;
                int from = in.position;
                for (int i = 0; i < count; i++) {
                    out[at + i] = bytes[from + i];
                }
                in.position += count;
                at += count;
            }
        }
        return at;
    }
}
