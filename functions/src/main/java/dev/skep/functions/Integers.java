package dev.skep.functions;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;

/// The ranges of the integer types.
public final class Integers {
    private Integers() {}

    /// The bits of an integer type, not counting the sign.
    public static int bits(Type type) {
        return type == PrimitiveType.TINYINT
                ? 7
                : type == PrimitiveType.SMALLINT ? 15 : type == PrimitiveType.INT ? 31 : 63;
    }

    /// What is left of `value` in a type of `bits` bits and a sign.
    public static long wrap(long value, int bits) {
        return value << (63 - bits) >> (63 - bits);
    }
}
