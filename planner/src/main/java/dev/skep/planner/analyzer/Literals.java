package dev.skep.planner.analyzer;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.sql.tree.Expr;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// Gives literals the types that Hive gives them.
final class Literals {
    private Literals() {}

    static Literal string(String value) {
        return new Literal(PrimitiveType.STRING, value);
    }

    static Literal integer(int value) {
        return new Literal(PrimitiveType.INT, (long) value);
    }

    /// Without a suffix a number is the first of INT, BIGINT, DECIMAL and DOUBLE that holds it; with an exponent,
    /// DOUBLE.
    static Literal number(String written) {
        String text = written.toUpperCase(Locale.ROOT);
        String beforeSuffix = text.substring(0, text.length() - 1);
        try {
            if (text.endsWith("BD")) {
                return decimal(new BigDecimal(text.substring(0, text.length() - 2)))
                        .orElse(new Literal(new DecimalType(1, 0), null));
            }
            return switch (text.charAt(text.length() - 1)) {
                case 'Y' -> new Literal(PrimitiveType.TINYINT, (long) Byte.parseByte(beforeSuffix));
                case 'S' -> new Literal(PrimitiveType.SMALLINT, (long) Short.parseShort(beforeSuffix));
                case 'L' -> new Literal(PrimitiveType.BIGINT, Long.parseLong(beforeSuffix));
                case 'D' -> real(beforeSuffix);
                default -> text.contains("E") ? real(text) : exact(text);
            };
        } catch (NumberFormatException e) {
            throw new SkepException(
                            ErrorCode.INVALID_NUMBER,
                            "The number " + written + " does not fit the type that its suffix names",
                            "Y is TINYINT, S is SMALLINT and L is BIGINT. Without a suffix any size fits.")
                    .causedBy(e);
        }
    }

    private static Literal real(String text) {
        return new Literal(PrimitiveType.DOUBLE, Double.parseDouble(text));
    }

    private static Literal exact(String text) {
        BigDecimal number = new BigDecimal(text);
        if (!text.contains(".")) {
            // The sign is an operator in Hive, so -2147483648 is a BIGINT, as 2147483648 is.
            int bits = number.unscaledValue().abs().bitLength();
            if (bits < Long.SIZE) {
                return new Literal(bits < Integer.SIZE ? PrimitiveType.INT : PrimitiveType.BIGINT, number.longValue());
            }
        }
        return decimal(number).orElseGet(() -> real(text));
    }

    /// Zeros at the end do not count, and digits after the point give way to keep the precision at 38.
    private static Optional<Literal> decimal(BigDecimal number) {
        BigDecimal value = number.stripTrailingZeros();
        int wholeDigits = Math.max(0, value.precision() - value.scale());
        if (wholeDigits > DecimalType.MAX_PRECISION) {
            return Optional.empty();
        }
        int scale = Math.clamp(value.scale(), 0, DecimalType.MAX_PRECISION - wholeDigits);
        if (scale < value.scale()) {
            boolean vanishes = value.scale() - scale > value.precision();
            return decimal(vanishes ? BigDecimal.ZERO : value.setScale(scale, RoundingMode.HALF_UP));
        }
        return Optional.of(new Literal(new DecimalType(wholeDigits + scale, scale), value.setScale(scale)));
    }

    static Literal typed(Type type, String text, Environment environment) {
        Object value = new ValueParser(environment.zone()).parse(type, text);
        if (value == null) {
            String example = type == PrimitiveType.DATE
                    ? "2024-12-31"
                    : type == PrimitiveType.INTERVAL_YEAR_MONTH
                            ? "1-6"
                            : type == PrimitiveType.INTERVAL_DAY_TIME ? "2 12:30:00" : "2024-12-31 23:59:59";
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + text + "' is not a valid " + type,
                    "Write it like '" + example + "'.");
        }
        return new Literal(type, value);
    }

    static Expression interval(Context context, Expression amount, Expr.IntervalUnit unit) {
        return switch (unit) {
            case YEAR_TO_MONTH -> fromText(context, amount, PrimitiveType.INTERVAL_YEAR_MONTH);
            case DAY_TO_SECOND -> fromText(context, amount, PrimitiveType.INTERVAL_DAY_TIME);
            case YEAR -> multiple(context, "$months", amount, 12);
            case MONTH -> multiple(context, "$months", amount, 1);
            case WEEK -> multiple(context, "$seconds", amount, 7 * 24 * 3600);
            case DAY -> multiple(context, "$seconds", amount, 24 * 3600);
            case HOUR -> multiple(context, "$seconds", amount, 3600);
            case MINUTE -> multiple(context, "$seconds", amount, 60);
            case SECOND -> multiple(context, "$seconds", amount, 1);
        };
    }

    private static Expression fromText(Context context, Expression text, Type type) {
        return text instanceof Literal(Type _, String constant)
                ? typed(type, constant, context.analysis().environment())
                : context.typing().cast(text, type);
    }

    private static Expression multiple(Context context, String function, Expression amount, int size) {
        return context.typing()
                .call(function, List.of(context.typing().cast(amount, PrimitiveType.STRING), integer(size)));
    }
}
