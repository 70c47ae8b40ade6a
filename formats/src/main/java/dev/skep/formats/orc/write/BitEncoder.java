package dev.skep.formats.orc.write;

import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// Booleans packed into bytes, the highest bit first.
final class BitEncoder extends ByteEncoder {
    private int partial;
    private int bits;

    BitEncoder(Kind kind, WriteOptions options) {
        super(kind, options);
    }

    void writeBit(boolean set) {
        partial = partial << 1 | (set ? 1 : 0);
        if (++bits == Byte.SIZE) {
            writeByte(partial);
            bits = 0;
        }
    }

    void writeOnes(int count) {
        int left = count;
        for (; left > 0 && bits > 0; left--) {
            writeBit(true);
        }
        for (; left >= Byte.SIZE; left -= Byte.SIZE) {
            writeByte(-1);
        }
        for (; left > 0; left--) {
            writeBit(true);
        }
    }

    @Override
    List<Long> placeInRun() {
        return List.of(0L, (long) bits);
    }

    @Override
    void finish() {
        while (bits > 0) {
            writeBit(false);
        }
        super.finish();
    }
}
