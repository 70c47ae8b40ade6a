package dev.skep.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.functions.Integers;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Symbol;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Integer and decimal arithmetic, casts and comparisons, against `BigDecimal`.
class ExactArithmeticTest {
    private static final int ROWS = 12;
    private static final List<String> OPERATORS = List.of("+", "-", "*", "%", "pmod", "/");
    private static final List<Type> INTEGERS =
            List.of(PrimitiveType.TINYINT, PrimitiveType.SMALLINT, PrimitiveType.INT, PrimitiveType.BIGINT);

    private final Random random = new Random(38);

    @Test
    void resultsAreExactOrOverflow() {
        for (int round = 0; round < 6_000; round++) {
            List<Symbol> layout = List.of(new Symbol(0, "a", type()), new Symbol(1, "b", type()));
            List<Object> a = column(layout.get(0).type());
            List<Object> b = column(layout.get(1).type());
            String operator = OPERATORS.get(round % OPERATORS.size());
            Expression call = new Typing(RandomColumns.DEFAULTS).call(operator, List.copyOf(layout));
            Type type = call.type();
            if (type == PrimitiveType.DOUBLE) {
                continue;
            }
            List<Object> expected = new ArrayList<>();
            boolean overflows = false;
            for (int i = 0; i < ROWS; i++) {
                BigDecimal exact =
                        a.get(i) == null || b.get(i) == null ? null : apply(operator, exact(a.get(i)), exact(b.get(i)));
                Object fitted = exact == null ? null : fit(exact, type);
                overflows |= exact != null && fitted == null;
                expected.add(
                        exact != null && Types.isInteger(type)
                                ? (Object) Integers.wrap(exact.longValue(), Integers.bits(type))
                                : fitted);
            }
            String description = layout + " " + a + " " + operator + " " + b;
            assertThat(evaluate(call, layout, RandomColumns.QUIRKS, a, b))
                    .as(description)
                    .isEqualTo(expected);
            if (overflows) {
                assertThat(((Expression.Call) call).function().canFail())
                        .as(description)
                        .isTrue();
                assertThatThrownBy(() -> evaluate(call, layout, RandomColumns.DEFAULTS, a, b), description)
                        .hasMessageContaining("overflows " + type);
            } else {
                assertThat(evaluate(call, layout, RandomColumns.DEFAULTS, a, b))
                        .as(description)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void castsRoundOrGiveNull() {
        for (int round = 0; round < 4_000; round++) {
            List<Symbol> layout = List.of(new Symbol(0, "a", type()));
            List<Object> a = column(layout.getFirst().type());
            Type type = round % 5 == 0 ? PrimitiveType.DOUBLE : type();
            assertThat(evaluate(new Expression.Cast(layout.getFirst(), type), layout, RandomColumns.DEFAULTS, a, a))
                    .as("%s %s as %s", layout, a, type)
                    .isEqualTo(Lists.map(a, value -> value == null ? null : fit(exact(value), type)));
        }
    }

    @Test
    void numbersCompareExactlyWithStrings() {
        for (int round = 0; round < 2_000; round++) {
            Type type = round % 3 == 0 ? PrimitiveType.BIGINT : decimal();
            List<Symbol> layout = List.of(new Symbol(0, "a", type), new Symbol(1, "b", PrimitiveType.STRING));
            List<Object> a = column(type);
            List<Object> b = new ArrayList<>();
            List<Object> less = new ArrayList<>();
            List<Object> equal = new ArrayList<>();
            for (Object number : a) {
                BigDecimal difference = BigDecimal.valueOf(random.nextInt(-1, 2), random.nextInt(-45, 45));
                b.add(
                        number == null
                                ? "1"
                                : exact(number)
                                        .add(difference)
                                        .stripTrailingZeros()
                                        .toString());
                less.add(number == null ? null : difference.signum() > 0);
                equal.add(number == null ? null : difference.signum() == 0);
            }
            Typing typing = new Typing(RandomColumns.DEFAULTS);
            assertThat(evaluate(
                            typing.compare(Operator.LESS, layout.get(0), layout.get(1)),
                            layout,
                            RandomColumns.DEFAULTS,
                            a,
                            b))
                    .as("%s < %s", a, b)
                    .isEqualTo(less);
            assertThat(evaluate(
                            typing.compare(Operator.EQUAL, layout.get(1), layout.get(0)),
                            layout,
                            RandomColumns.DEFAULTS,
                            a,
                            b))
                    .as("%s = %s", b, a)
                    .isEqualTo(equal);
        }
    }

    private List<Object> evaluate(
            Expression expression, List<Symbol> layout, Environment environment, List<Object> a, List<Object> b) {
        Batch batch = Batch.of(
                ROWS,
                Scratch.HEAP,
                RandomColumns.of(layout.getFirst().type(), a, random),
                RandomColumns.of(layout.getLast().type(), b, random));
        return RandomColumns.valuesOf(
                expression.type(),
                ExpressionCompiler.compile(expression, layout, environment).evaluate(batch));
    }

    private static BigDecimal apply(String operator, BigDecimal a, BigDecimal b) {
        return switch (operator) {
            case "+" -> a.add(b);
            case "-" -> a.subtract(b);
            case "*" -> a.multiply(b);
            case "/" -> b.signum() == 0 ? null : a.divide(b, 50, RoundingMode.DOWN);
            case "%" -> b.signum() == 0 ? null : a.remainder(b);
            default ->
                b.signum() == 0
                        ? null
                        : a.subtract(a.divide(b, 0, RoundingMode.FLOOR).multiply(b));
        };
    }

    private static Object fit(BigDecimal value, Type type) {
        if (type instanceof DecimalType decimal) {
            BigDecimal rounded = value.setScale(decimal.scale(), RoundingMode.HALF_UP);
            return rounded.precision() <= decimal.precision() ? rounded : null;
        }
        if (type == PrimitiveType.DOUBLE) {
            return value.doubleValue();
        }
        return value.toBigInteger().bitLength() <= Integers.bits(type) ? value.longValue() : null;
    }

    private static BigDecimal exact(Object value) {
        return new BigDecimal(value.toString());
    }

    private Type type() {
        return random.nextInt(3) == 0 ? INTEGERS.get(random.nextInt(INTEGERS.size())) : decimal();
    }

    private DecimalType decimal() {
        int precision = Math.min(random.nextInt(1, 45), DecimalType.MAX_PRECISION);
        return new DecimalType(precision, random.nextInt(precision + 1));
    }

    /// The values of one column have about the same size, so that every way of computing gets whole batches.
    private List<Object> column(Type type) {
        int size = random.nextInt(130);
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            BigInteger unscaled =
                    random.nextInt(4) == 0 ? BigInteger.ONE.shiftLeft(size) : new BigInteger(size, random);
            unscaled = random.nextBoolean() ? unscaled : unscaled.negate();
            Object value = type instanceof DecimalType decimal
                    ? new BigDecimal(unscaled.remainder(BigInteger.TEN.pow(decimal.precision())), decimal.scale())
                    : (Object) Integers.wrap(unscaled.longValue(), Integers.bits(type));
            values.add(random.nextInt(10) == 0 ? null : value);
        }
        return random.nextInt(4) == 0 ? Collections.nCopies(ROWS, values.getFirst()) : values;
    }
}
