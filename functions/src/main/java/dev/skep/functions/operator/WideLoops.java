package dev.skep.functions.operator;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.Operand;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.decimal.Int128;
import java.util.Arrays;

/// Sums, differences and products of 128 bits that are known not to overflow, in loops without a branch.
final class WideLoops {
    /// Every value of this many bits has at most 38 digits.
    static final int MOST_BITS = 126;

    private WideLoops() {}

    /// The bits that the values need, beside their sign.
    static int bits(Operand operand) {
        if (!(operand.vector() instanceof WideVector wide)) {
            return operand.bits();
        }
        long[] high = wide.high();
        long used = 0;
        for (int i = 0; i < wide.size(); i++) {
            used |= high[i] ^ (high[i] >> 63);
        }
        return 2 * Long.SIZE - Long.numberOfLeadingZeros(used);
    }

    /// The operand's rows times `10^digits`, for at most 18 digits.
    static WideVector shift(Operand operand, int digits, int size, Scratch scratch) {
        WideVector values = operand.isConstant()
                ? repeat(operand.high(0), operand.low(0), size, scratch)
                : WideVector.of(operand.vector(), scratch);
        return digits == 0
                ? values
                : apply(
                        Operation.MULTIPLY,
                        values,
                        repeat(0, Decimals.powerOfTen(digits), size, scratch),
                        size,
                        scratch);
    }

    static WideVector apply(Operation operation, WideVector a, WideVector b, int size, Scratch scratch) {
        WideVector out = new WideVector(size, scratch.longs(size), scratch.longs(size), null);
        switch (operation) {
            case ADD -> add(a.high(), a.low(), b.high(), b.low(), out);
            case SUBTRACT -> subtract(a.high(), a.low(), b.high(), b.low(), out);
            case MULTIPLY -> multiply(a.high(), a.low(), b.high(), b.low(), out);
            default -> throw new IllegalArgumentException(operation.name());
        }
        return out;
    }

    private static WideVector repeat(long high, long low, int size, Scratch scratch) {
        WideVector out = new WideVector(size, scratch.longs(size), scratch.longs(size), null);
        Arrays.fill(out.high(), 0, size, high);
        Arrays.fill(out.low(), 0, size, low);
        return out;
    }

    private static void add(long[] aHigh, long[] aLow, long[] bHigh, long[] bLow, WideVector out) {
        for (int i = 0; i < out.size(); i++) {
            out.high()[i] = aHigh[i] + bHigh[i] + Int128.carry(aLow[i], bLow[i]);
            out.low()[i] = aLow[i] + bLow[i];
        }
    }

    private static void subtract(long[] aHigh, long[] aLow, long[] bHigh, long[] bLow, WideVector out) {
        for (int i = 0; i < out.size(); i++) {
            out.high()[i] = aHigh[i] - bHigh[i] - Int128.carry(aLow[i] - bLow[i], bLow[i]);
            out.low()[i] = aLow[i] - bLow[i];
        }
    }

    private static void multiply(long[] aHigh, long[] aLow, long[] bHigh, long[] bLow, WideVector out) {
        for (int i = 0; i < out.size(); i++) {
            out.high()[i] = Math.unsignedMultiplyHigh(aLow[i], bLow[i]) + aHigh[i] * bLow[i] + aLow[i] * bHigh[i];
            out.low()[i] = aLow[i] * bLow[i];
        }
    }
}
