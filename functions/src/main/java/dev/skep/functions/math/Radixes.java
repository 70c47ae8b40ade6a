package dev.skep.functions.math;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.Example;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;

/// Numbers written in other bases.
public final class Radixes {
    private Radixes() {}

    @Scalar(name = "bin", doc = "An integer in binary digits; a negative one in two's complement.")
    @Example(sql = "bin(13)", result = "1101")
    public static void bin(long value, BytesBuilder out) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(value | 1);
        byte[] target = out.room(Long.SIZE);
        int start = out.position();
        long rest = Long.reverse(value) >>> (Long.SIZE - digits);
        for (int i = 0; i < digits; i += Long.BYTES, rest >>>= Long.BYTES) {
            Words.writeLong(target, start + i, Long.expand(rest, Words.repeat(1)) | Words.repeat('0'));
        }
        out.moveTo(start + digits);
        out.endValue();
    }

    @Scalar(
            name = "conv",
            doc =
                    "Rewrites a number of 64 bits from one base to another, both from 2 to 36. It reads up to the first character that is no digit. The result is unsigned unless `to` is negative.")
    @Example(sql = "conv('ff', 16, 2)", result = "11111111")
    @Example(sql = "conv(-15, 10, -16)", result = "-F")
    public static void conv(Bytes digits, int from, int to, BytesBuilder out) {
        if (digits.isEmpty() || !isBase(from) || !isBase(Math.abs(to))) {
            return;
        }
        boolean negative = digits.data()[digits.start()] == '-';
        long value = parseUnsigned(digits.slice(digits.start() + (negative ? 1 : 0), digits.end()), from);
        if (to > 0) {
            spell(!negative ? value : value < 0 ? -1 : -value, to, out);
            return;
        }
        if (negative || value < 0) {
            out.write('-');
        }
        spell(Math.abs(value), -to, out);
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }

    /// A number that is too large becomes the largest.
    private static long parseUnsigned(Bytes digits, int base) {
        long value = 0;
        for (int i = digits.start(); i < digits.end(); i++) {
            int digit = Character.digit(digits.data()[i], base);
            if (digit < 0) {
                break;
            }
            if (Math.unsignedMultiplyHigh(value, base) + Int128.carry(value * base, digit) != 0) {
                return -1;
            }
            value = value * base + digit;
        }
        return value;
    }

    /// Digits come out last first, so they are written at the far end of the room and then moved up.
    private static void spell(long unsigned, int base, BytesBuilder out) {
        byte[] target = out.room(Long.SIZE);
        int end = out.position() + Long.SIZE;
        int start = end;
        long rest = unsigned;
        do {
            long quotient = Integer.bitCount(base) == 1
                    ? rest >>> Integer.numberOfTrailingZeros(base)
                    : Long.divideUnsigned(rest, base);
            int digit = (int) (rest - quotient * base);
            target[--start] = (byte) ('0' + digit + (((9 - digit) >> 31) & ('A' - '9' - 1)));
            rest = quotient;
        } while (rest != 0);
        out.appendBytes(target, start, end);
    }
}
