package dev.skep.core.type;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;

/// An exact number of `precision` digits, `scale` of them after the point.
public record DecimalType(int precision, int scale) implements Type {
    public static final int MAX_PRECISION = 38;
    /// The most digits that always fit a `long`.
    public static final int MAX_LONG_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "There is no type decimal(" + precision + "," + scale + ")",
                    "The precision runs from 1 to 38, and the scale from 0 to the precision.");
        }
    }

    @Override
    public Layout layout() {
        return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.WIDE;
    }

    @Override
    public String toString() {
        return "decimal(" + precision + "," + scale + ")";
    }
}
