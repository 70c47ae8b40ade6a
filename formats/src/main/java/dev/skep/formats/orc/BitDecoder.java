package dev.skep.formats.orc;

/// Booleans packed into bytes, the highest bit first.
final class BitDecoder {
    private final ByteDecoder bytes;
    private long[] packed = {};
    private int lastByte;
    private int bitsLeft;

    BitDecoder(OrcStream in) {
        this.bytes = new ByteDecoder(in);
    }

    /// Sets the first `count` of `zeros` to whether each next bit is 0, and returns how many are.
    int readZeros(boolean[] zeros, int count) {
        int at = takeLeftOver(zeros, 0, count);
        int byteCount = Math.ceilDiv(count - at, Byte.SIZE);
        if (packed.length < byteCount) {
            packed = new long[byteCount];
        }
        bytes.read(packed, byteCount);
        int wholeBytes = (count - at) / Byte.SIZE;
        for (int i = 0; i < wholeBytes; i++, at += Byte.SIZE) {
            long bits = packed[i];
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                zeros[at + bit] = (~bits >>> (7 - bit) & 1) != 0;
            }
        }
        if (wholeBytes < byteCount) {
            lastByte = (int) packed[wholeBytes];
            bitsLeft = Byte.SIZE;
            takeLeftOver(zeros, at, count);
        }
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += zeros[i] ? 1 : 0;
        }
        return total;
    }

    private int takeLeftOver(boolean[] zeros, int at, int end) {
        while (bitsLeft > 0 && at < end) {
            zeros[at++] = (lastByte >>> --bitsLeft & 1) == 0;
        }
        return at;
    }
}
