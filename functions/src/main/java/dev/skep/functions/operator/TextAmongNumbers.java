package dev.skep.functions.operator;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Compares strings with exact numbers without passing through DOUBLE, in which neighbouring long ids are equal.
public final class TextAmongNumbers {
    /// More digits than any DECIMAL has on either side of its point.
    private static final int TOO_MANY_DIGITS = 80;

    private TextAmongNumbers() {}

    /// The type of the second argument, with one more digit on each side.
    public static final class TwoMoreDigits implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            DecimalType type = (DecimalType) call.type(1);
            return call.bound(new DecimalType(type.precision() + 2, type.scale() + 1), PrimitiveType.STRING, type);
        }
    }

    /// A string between two neighbouring numbers becomes their midpoint, and one beyond them all becomes the next
    /// power of ten. So the key can be hashed in a join, and still compares exactly.
    @Scalar(
            name = "$text_among",
            doc = "A key that sorts among the values of a DECIMAL type as `text` does.",
            types = TwoMoreDigits.class)
    public static void key(Bytes text, Value sample, VectorBuilder out, @State Int128 key) {
        DecimalType type = (DecimalType) sample.type();
        if (!parsePlainInteger(text, key) || !key.shift(type.scale() + 1) || !key.fits(type.precision() + 1)) {
            BigDecimal number = parse(text.toString());
            if (number == null) {
                return;
            }
            BigDecimal limit = BigDecimal.TEN.pow(type.precision());
            BigDecimal unscaled = number.movePointRight(type.scale()).min(limit).max(limit.negate());
            BigDecimal below = unscaled.setScale(0, RoundingMode.FLOOR);
            key.set(below.movePointRight(1).toBigInteger());
            key.add(0, below.compareTo(unscaled) == 0 ? 0 : 5);
        }
        key.appendTo(out);
    }

    @Scalar(name = "$compare_with_text", doc = "The sign of `number - text`.")
    public static @Nullable Integer compare(BigDecimal number, String text) {
        BigDecimal other = parse(text);
        return other == null ? null : number.compareTo(other);
    }

    /// The number that `text` spells, or null. One that is absurdly large or small is brought nearer, as far as no
    /// DECIMAL can tell.
    public static @Nullable BigDecimal parse(String text) {
        try {
            BigDecimal number = new BigDecimal(text.trim());
            long magnitude = (long) number.precision() - number.scale();
            return Math.abs(magnitude) <= TOO_MANY_DIGITS
                    ? number
                    : BigDecimal.valueOf(number.signum(), magnitude > 0 ? -TOO_MANY_DIGITS : TOO_MANY_DIGITS);
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static boolean parsePlainInteger(Bytes text, Int128 out) {
        boolean plain = !text.isEmpty() && text.length() <= DecimalType.MAX_LONG_PRECISION;
        long value = 0;
        for (int i = text.start(); plain && i < text.end(); i++) {
            int digit = text.data()[i] - '0';
            plain = digit >= 0 && digit <= 9;
            value = value * 10 + digit;
        }
        out.set(value);
        return plain;
    }
}
