package dev.skep.expressions;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.functions.Coercions;
import dev.skep.functions.Integers;
import dev.skep.functions.collection.SortedMaps;
import dev.skep.functions.operator.TextAmongNumbers;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Brings the two sides of a comparison to one type.
///
/// A literal takes the other side's type where that loses nothing, so that a column is compared as it is stored and
/// its ranges and partitions can be used.
final class Comparands {
    record Pair(Expression left, Expression right) {
        Pair swapped() {
            return new Pair(right, left);
        }
    }

    private final Typing typing;
    private final Environment environment;

    Comparands(Typing typing, Environment environment) {
        this.typing = typing;
        this.environment = environment;
    }

    Pair of(Expression left, Expression right) {
        Pair pair = toOneType(left, right);
        return SortedMaps.hasMap(pair.left().type())
                ? new Pair(
                        typing.call("$sort_maps", List.of(pair.left())),
                        typing.call("$sort_maps", List.of(pair.right())))
                : pair;
    }

    private Pair toOneType(Expression left, Expression right) {
        if (left.type().equals(right.type())) {
            return new Pair(left, right);
        }
        if (right instanceof Literal literal
                && !(left instanceof Literal)
                && restate(literal, left.type()) instanceof Literal restated) {
            return new Pair(left, restated);
        }
        if (left instanceof Literal literal
                && !(right instanceof Literal)
                && restate(literal, right.type()) instanceof Literal restated) {
            return new Pair(restated, right);
        }
        if (losesDigitsAsDouble(left.type()) && Types.isText(right.type())) {
            return exactly(left, right);
        }
        if (losesDigitsAsDouble(right.type()) && Types.isText(left.type())) {
            return exactly(right, left).swapped();
        }
        Type type = Coercions.comparisonType(left.type(), right.type())
                .orElseThrow(() -> new SkepException(
                        ErrorCode.WRONG_ARGUMENTS,
                        "Cannot compare " + left.type() + " with " + right.type(),
                        "Cast one side to the type of the other."));
        return new Pair(typing.cast(left, type), typing.cast(right, type));
    }

    private boolean losesDigitsAsDouble(Type type) {
        return (type == PrimitiveType.BIGINT || type instanceof DecimalType)
                && !environment.has(Quirk.DOUBLE_COMPARISON);
    }

    private Pair exactly(Expression number, Expression text) {
        DecimalType type = Coercions.asDecimal(number.type());
        if (type.precision() + 2 > DecimalType.MAX_PRECISION) {
            return new Pair(
                    typing.call("$compare_with_text", List.of(number, text)), new Literal(PrimitiveType.INT, 0L));
        }
        Expression key =
                typing.call("$text_among", List.of(text, new Literal(type, BigDecimal.ZERO.setScale(type.scale()))));
        return new Pair(typing.cast(number, key.type()), key);
    }

    private @Nullable Literal restate(Literal literal, Type type) {
        Object value = literal.value();
        Object restated = null;
        if (Types.isText(type) && value instanceof String text) {
            restated = asText(text, type);
        } else if (type == PrimitiveType.DATE && value instanceof LocalDateTime time) {
            restated = time.toLocalTime().toNanoOfDay() == 0 ? time.toLocalDate() : null;
        } else if ((type == PrimitiveType.FLOAT || type == PrimitiveType.BOOLEAN) && value instanceof String text) {
            restated = new ValueParser(environment.zone()).parse(type, text);
        } else if ((Types.isInteger(type) || type instanceof DecimalType)
                && exactValue(value) instanceof BigDecimal number) {
            restated = asNumber(number, type);
        }
        return restated == null ? null : new Literal(type, restated);
    }

    private static @Nullable String asText(String text, Type type) {
        if (type instanceof CharType(int length)) {
            int end = text.length();
            while (end > 0 && text.charAt(end - 1) == ' ') {
                end--;
            }
            return end <= length ? text.substring(0, end) : null;
        }
        return type instanceof VarcharType(int length) && text.length() > length ? null : text;
    }

    private static @Nullable BigDecimal exactValue(@Nullable Object value) {
        if (value instanceof String text) {
            return TextAmongNumbers.parse(text);
        }
        return value instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : value instanceof BigDecimal number ? number : null;
    }

    private static @Nullable Object asNumber(BigDecimal number, Type type) {
        DecimalType room = Coercions.asDecimal(type);
        BigDecimal plain = number.stripTrailingZeros();
        boolean fits = plain.scale() <= room.scale()
                && (plain.signum() == 0 || (long) plain.precision() - plain.scale() <= room.precision() - room.scale());
        if (!fits || type instanceof DecimalType) {
            return fits ? plain.setScale(room.scale()) : null;
        }
        BigInteger whole = plain.toBigInteger();
        return whole.bitLength() <= Integers.bits(type) ? whole.longValue() : null;
    }
}
