package dev.skep.planner.optimizer.logic;

import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Symbol;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Rewrites `CAST(x AS t) < constant` and `year(x) < constant` to compare `x` itself, so that scans get ranges.
final class CastUnwrapper {
    /// Decimals of up to this many digits become distinct doubles, in the same order.
    private static final int DIGITS_OF_DOUBLE = 15;

    private CastUnwrapper() {}

    /// Whether `cast` keeps every value apart from the others, and in order.
    static boolean isLossless(Cast cast) {
        Type from = cast.operand().type();
        Type to = cast.type();
        if (isExactNumber(from)) {
            return isExactNumber(to)
                    ? scale(to) >= scale(from) && largest(to).compareTo(largest(from)) >= 0
                    : to == PrimitiveType.DOUBLE && largest(from).precision() <= DIGITS_OF_DOUBLE;
        }
        return Types.isText(from) && to == PrimitiveType.STRING
                || from == PrimitiveType.DATE && to == PrimitiveType.TIMESTAMP;
    }

    static Expression unwrap(Comparison comparison) {
        if (!(comparison.right() instanceof Literal literal) || literal.value() == null) {
            return comparison;
        }
        Operator operator = comparison.operator();
        if (comparison.left() instanceof Call call
                && isYearOfDate(call)
                && literal.value() instanceof Long year
                && year >= 1
                && year < 9999) {
            return compareYear(comparison, call.arguments().getFirst(), year.intValue());
        }
        if (!(comparison.left() instanceof Cast cast) || !isLossless(cast)) {
            return comparison;
        }
        Expression operand = cast.operand();
        Literal floor = floor(literal.value(), operand.type());
        if (floor == null) {
            return comparison;
        }
        if (isExact(floor, literal.value())) {
            return unwrap(new Comparison(operator, operand, floor));
        }
        return switch (operator) {
            case LESS, LESS_OR_EQUAL -> unwrap(new Comparison(Operator.LESS_OR_EQUAL, operand, floor));
            case GREATER, GREATER_OR_EQUAL -> unwrap(new Comparison(Operator.GREATER, operand, floor));
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> comparison;
        };
    }

    static In unwrap(In in) {
        if (!(in.operand() instanceof Cast cast) || !isLossless(cast)) {
            return in;
        }
        Type type = cast.operand().type();
        List<Expression> candidates = new ArrayList<>();
        for (Expression candidate : in.candidates()) {
            if (!(candidate instanceof Literal literal) || literal.value() == null) {
                return in;
            }
            Literal floor = floor(literal.value(), type);
            if (floor == null || !isExact(floor, literal.value())) {
                return in;
            }
            candidates.add(floor);
        }
        return new In(cast.operand(), candidates);
    }

    private static boolean isYearOfDate(Call call) {
        return call.function().name().equals("year")
                && call.function().parameterTypes().equals(List.of(PrimitiveType.DATE))
                && call.arguments().getFirst() instanceof Symbol;
    }

    private static Expression compareYear(Comparison comparison, Expression date, int year) {
        Literal first = new Literal(PrimitiveType.DATE, LocalDate.of(year, 1, 1));
        Literal last = new Literal(PrimitiveType.DATE, LocalDate.of(year, 12, 31));
        return switch (comparison.operator()) {
            case LESS, GREATER_OR_EQUAL -> new Comparison(comparison.operator(), date, first);
            case LESS_OR_EQUAL, GREATER -> new Comparison(comparison.operator(), date, last);
            case EQUAL ->
                new And(List.of(
                        new Comparison(Operator.GREATER_OR_EQUAL, date, first),
                        new Comparison(Operator.LESS_OR_EQUAL, date, last)));
            case NOT_EQUAL, NOT_DISTINCT -> comparison;
        };
    }

    /// The greatest value of `type` that is not above `value`; null if `value` lies outside the type.
    private static @Nullable Literal floor(Object value, Type type) {
        if (value instanceof LocalDateTime time) {
            return new Literal(type, time.toLocalDate());
        }
        if (value instanceof String text) {
            boolean fits = type instanceof VarcharType varchar && text.length() <= varchar.length()
                    || type instanceof CharType padded && text.length() <= padded.length() && !text.endsWith(" ");
            return fits ? new Literal(type, text) : null;
        }
        if (value instanceof Double real && (!Double.isFinite(real) || real.equals(-0.0))) {
            return null;
        }
        BigDecimal number = number(value);
        if (number.abs().compareTo(largest(type)) > 0) {
            return null;
        }
        BigDecimal floor = number.setScale(scale(type), RoundingMode.FLOOR);
        return type instanceof DecimalType ? new Literal(type, floor) : new Literal(type, floor.longValueExact());
    }

    private static boolean isExact(Literal floor, Object value) {
        return switch (value) {
            case LocalDateTime time -> time.equals(time.toLocalDate().atStartOfDay());
            case String _ -> true;
            default -> number(Objects.requireNonNull(floor.value())).compareTo(number(value)) == 0;
        };
    }

    private static BigDecimal number(Object value) {
        return switch (value) {
            case Long integer -> BigDecimal.valueOf(integer);
            case Double real -> BigDecimal.valueOf(real);
            default -> (BigDecimal) value;
        };
    }

    private static boolean isExactNumber(Type type) {
        return Types.isInteger(type) || type instanceof DecimalType;
    }

    private static int scale(Type type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    static BigDecimal largest(Type type) {
        if (type instanceof DecimalType decimal) {
            return new BigDecimal(BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE), decimal.scale());
        }
        return BigDecimal.valueOf(
                switch ((PrimitiveType) type) {
                    case TINYINT -> Byte.MAX_VALUE;
                    case SMALLINT -> Short.MAX_VALUE;
                    case INT -> Integer.MAX_VALUE;
                    default -> Long.MAX_VALUE;
                });
    }
}
