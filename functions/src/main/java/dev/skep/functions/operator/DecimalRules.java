package dev.skep.functions.operator;

import dev.skep.core.type.DecimalType;

/// Hive's precision and scale for the results of decimal arithmetic.
final class DecimalRules {
    private static final int LEAST_REDUCED_SCALE = 6;

    private DecimalRules() {}

    /// Past 38 digits, those after the point give way, but not below six.
    static DecimalType resultType(Operation operation, DecimalType left, DecimalType right) {
        int whole = wholeDigits(operation, left, right);
        int scale = switch (operation) {
            case MULTIPLY -> left.scale() + right.scale();
            case DIVIDE -> Math.max(LEAST_REDUCED_SCALE, left.scale() + right.precision() + 1);
            default -> Math.max(left.scale(), right.scale());
        };
        if (whole + scale <= DecimalType.MAX_PRECISION) {
            return new DecimalType(whole + scale, scale);
        }
        return new DecimalType(
                DecimalType.MAX_PRECISION,
                Math.max(DecimalType.MAX_PRECISION - whole, Math.min(scale, LEAST_REDUCED_SCALE)));
    }

    static boolean canOverflow(Operation operation, DecimalType left, DecimalType right) {
        return wholeDigits(resultType(operation, left, right)) < wholeDigits(operation, left, right);
    }

    private static int wholeDigits(Operation operation, DecimalType left, DecimalType right) {
        return switch (operation) {
            case ADD, SUBTRACT -> Math.max(wholeDigits(left), wholeDigits(right)) + 1;
            case MULTIPLY -> wholeDigits(left) + wholeDigits(right) + 1;
            case DIVIDE, INTEGER_DIVIDE -> wholeDigits(left) + right.scale();
            case REMAINDER -> Math.min(wholeDigits(left), wholeDigits(right));
            case MODULUS -> wholeDigits(right);
        };
    }

    private static int wholeDigits(DecimalType type) {
        return type.precision() - type.scale();
    }
}
