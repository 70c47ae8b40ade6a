package dev.skep.functions;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;

/// What happens when a result does not fit its type.
public final class Overflow {
    private Overflow() {}

    /// Whether it is an error. Otherwise an integer wraps around and a decimal becomes NULL.
    public static boolean fails(Environment environment) {
        return !environment.has(Quirk.OVERFLOW);
    }

    /// @param calculation with its values, such as `2147483647 + 1`
    public static SkepException error(String calculation, Type type) {
        String advice = Types.isInteger(type)
                ? "Cast an operand to a wider type"
                : "Cast an operand to DOUBLE or to fewer decimals";
        return new SkepException(
                ErrorCode.OVERFLOW,
                calculation + " overflows " + type,
                advice + ", or SET skep.quirks=overflow for Hive's value.");
    }
}
