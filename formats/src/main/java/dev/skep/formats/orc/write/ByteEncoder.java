package dev.skep.formats.orc.write;

import dev.skep.core.vector.LongVector;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// Bytes as repeats and literal lists: TINYINT, a union's tags, and booleans eight at a time.
sealed class ByteEncoder extends StreamWriter permits BitEncoder {
    private static final int SHORTEST_REPEAT = 3;
    private static final int LONGEST_RUN = 128;

    private final byte[] pending = new byte[LONGEST_RUN];
    private int count;

    ByteEncoder(Kind kind, WriteOptions options) {
        super(kind, options);
    }

    final void writeBytes(LongVector values) {
        for (int row = 0; row < values.size(); row++) {
            writeByte((int) values.values()[row]);
        }
    }

    final void writeByte(int value) {
        pending[count++] = (byte) value;
        if (count == LONGEST_RUN) {
            endRun();
        }
    }

    @Override
    final void endRun() {
        int literal = 0;
        for (int start = 0, end; start < count; start = end) {
            end = start + 1;
            while (end < count && pending[end] == pending[start]) {
                end++;
            }
            if (end - start >= SHORTEST_REPEAT) {
                writeLiterals(literal, start);
                plain.write(end - start - SHORTEST_REPEAT);
                plain.write(pending[start]);
                literal = end;
            }
        }
        writeLiterals(literal, count);
        count = 0;
    }

    @Override
    List<Long> placeInRun() {
        return List.of(0L);
    }

    private void writeLiterals(int from, int to) {
        if (from < to) {
            plain.write(from - to);
            plain.write(pending, from, to);
        }
    }
}
