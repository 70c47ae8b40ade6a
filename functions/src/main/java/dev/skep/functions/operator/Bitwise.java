package dev.skep.functions.operator;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import java.util.Collections;
import java.util.List;

/// Operators and functions on the bits of integers.
public final class Bitwise {
    private Bitwise() {}

    /// The widest of the arguments' integer types.
    public static final class WidestInteger implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            Type type = Coercions.commonType(Lists.concat(call.types(), List.of(PrimitiveType.TINYINT)));
            return call.bound(type, Collections.nCopies(call.arity(), type));
        }
    }

    @Scalar(name = "&", doc = "The bits that are set in both integers.", types = WidestInteger.class)
    @Example(sql = "6 & 3", result = "2")
    public static long and(long a, long b) {
        return a & b;
    }

    @Scalar(name = "|", doc = "The bits that are set in either integer.", types = WidestInteger.class)
    @Example(sql = "6 | 3", result = "7")
    public static long or(long a, long b) {
        return a | b;
    }

    @Scalar(name = "^", doc = "The bits that are set in just one of the integers.", types = WidestInteger.class)
    @Example(sql = "6 ^ 3", result = "5")
    public static long xor(long a, long b) {
        return a ^ b;
    }

    @Scalar(name = "~", doc = "An integer with every bit flipped.", types = WidestInteger.class)
    @Example(sql = "~5", result = "-6")
    public static long not(long a) {
        return ~a;
    }

    @Scalar(name = "shiftleft", doc = "Moves the bits of `value` left by `distance` places, filling with zeros.")
    @Example(sql = "shiftleft(3, 4)", result = "48")
    public static int shiftLeft(int value, int distance) {
        return value << distance;
    }

    @Scalar(name = "shiftleft")
    public static long shiftLeft(long value, int distance) {
        return value << distance;
    }

    @Scalar(name = "shiftright", doc = "Moves the bits of `value` right by `distance` places, keeping its sign.")
    @Example(sql = "shiftright(-8, 1)", result = "-4")
    public static int shiftRight(int value, int distance) {
        return value >> distance;
    }

    @Scalar(name = "shiftright")
    public static long shiftRight(long value, int distance) {
        return value >> distance;
    }

    @Scalar(
            name = "shiftrightunsigned",
            doc = "Moves the bits of `value` right by `distance` places, filling with zeros.")
    @Example(sql = "shiftrightunsigned(-8, 28)", result = "15")
    public static int shiftRightUnsigned(int value, int distance) {
        return value >>> distance;
    }

    @Scalar(name = "shiftrightunsigned")
    public static long shiftRightUnsigned(long value, int distance) {
        return value >>> distance;
    }
}
