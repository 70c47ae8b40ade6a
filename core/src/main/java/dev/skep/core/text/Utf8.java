package dev.skep.core.text;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import java.nio.charset.StandardCharsets;

/// Checks UTF-8 in place, which the JDK can only do by decoding it.
public final class Utf8 {
    private static final long HIGH_BITS = Words.repeat(0x80);

    private Utf8() {}

    public static boolean isWellFormed(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - Long.BYTES) {
            long high = Words.readLong(bytes, at) & HIGH_BITS;
            if (high == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(high) >>> 3;
            int length = sequenceLength(bytes, at, to);
            if (length == 0) {
                return false;
            }
            at += length;
        }
        if (at < to && to - from >= Long.BYTES && (Words.readLong(bytes, to - Long.BYTES) & HIGH_BITS) == 0) {
            return true;
        }
        while (at < to) {
            int length = bytes[at] >= 0 ? 1 : sequenceLength(bytes, at, to);
            if (length == 0) {
                return false;
            }
            at += length;
        }
        return true;
    }

    /// Mends the text that `out` has had since `start`: as in Hive, what is not UTF-8 becomes U+FFFD.
    public static void repair(BytesBuilder out, int start) {
        if (!isWellFormed(out.room(0), start, out.position())) {
            String repaired = new String(out.room(0), start, out.position() - start, StandardCharsets.UTF_8);
            out.moveTo(start);
            out.write(repaired);
        }
    }

    /// Zero for what is cut short, spelt too long, a surrogate or past U+10FFFF.
    private static int sequenceLength(byte[] bytes, int at, int to) {
        int lead = bytes[at] & 0xFF;
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || length > to - at) {
            return 0;
        }
        int second = bytes[at + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        boolean sound = second >= lowest && second <= highest;
        for (int i = 2; i < length; i++) {
            sound &= (bytes[at + i] & 0xC0) == 0x80;
        }
        return sound ? length : 0;
    }
}
