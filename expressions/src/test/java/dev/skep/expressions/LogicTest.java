package dev.skep.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.*;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Random conditions and choices over every kind of vector, against a plain interpreter of one row.
class LogicTest {
    private static final Map<Type, List<Object>> DOMAINS = new LinkedHashMap<>();

    static {
        DOMAINS.put(PrimitiveType.BOOLEAN, List.of(true, false));
        DOMAINS.put(PrimitiveType.INT, List.of(-3L, 0L, 1L, 2L, 64L, 70L));
        DOMAINS.put(PrimitiveType.BIGINT, List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, 5L, Long.MAX_VALUE));
        DOMAINS.put(PrimitiveType.DOUBLE, List.of(Double.NEGATIVE_INFINITY, -2.5, -1.0, -0.0, 0.0, 3.0, Double.NaN));
        DOMAINS.put(PrimitiveType.STRING, List.of("", "a", "ab", "b", "é", "a longer string"));
        DOMAINS.put(
                new DecimalType(38, 0),
                List.of(
                        new BigDecimal("-1e30").setScale(0),
                        BigDecimal.ONE.negate(),
                        BigDecimal.TEN,
                        new BigDecimal("18446744073709551626")));
    }

    private final Random random = new Random(3);
    private final List<Type> types = List.copyOf(DOMAINS.keySet());
    private final List<Symbol> layout = IntStream.range(0, 2 * types.size())
            .mapToObj(id -> new Symbol(id, "c" + id, types.get(id / 2)))
            .toList();
    private final Scratch scratch = new Scratch();

    @Test
    void evaluatorsAndSelectorsAgreeWithTheInterpreter() {
        for (int round = 0; round < 1_500; round++) {
            Expression condition = expression(PrimitiveType.BOOLEAN, 3);
            Expression value = round % 2 == 0 ? condition : expression(pick(types), 3);
            Selector selector = ExpressionCompiler.compileFilter(condition, layout, RandomColumns.DEFAULTS);
            Evaluator evaluator = ExpressionCompiler.compile(value, layout, RandomColumns.DEFAULTS);
            for (int batches = 0; batches < 4; batches++) {
                int size = random.nextInt(100);
                List<List<Object>> columns = Lists.map(layout, symbol -> column(symbol.type(), size));
                Column[] vectors = layout.stream()
                        .map(symbol -> RandomColumns.of(symbol.type(), columns.get(symbol.id()), random))
                        .toArray(Column[]::new);
                List<List<Object>> rows = IntStream.range(0, size)
                        .mapToObj(row -> Lists.map(columns, column -> column.get(row)))
                        .toList();
                scratch.reset(0);
                Batch batch = Batch.of(size, scratch, vectors);
                int[] selected = new int[size];
                int count = selector.select(batch, selected);
                assertThat(Arrays.copyOf(selected, count))
                        .as("%s", condition)
                        .isEqualTo(IntStream.range(0, size)
                                .filter(row -> Objects.equals(interpret(condition, rows.get(row)), true))
                                .toArray());
                assertThat(RandomColumns.valuesOf(value.type(), evaluator.evaluate(batch)))
                        .as("%s", value)
                        .isEqualTo(Lists.map(rows, row -> interpret(value, row)));
            }
        }
    }

    private Expression expression(Type type, int depth) {
        int choice = depth == 0 ? random.nextInt(2) : random.nextInt(type == PrimitiveType.BOOLEAN ? 14 : 5);
        Type compared = pick(types);
        return switch (choice) {
            case 0 -> new Literal(type, value(type));
            case 1, 2 -> layout.get(2 * types.indexOf(type) + random.nextInt(4) / 3);
            case 3 -> new Coalesce(several(type, depth - 1));
            case 4 -> {
                List<Expression> conditions = several(PrimitiveType.BOOLEAN, depth - 1);
                yield new Case(
                        conditions,
                        Lists.map(conditions, _ -> expression(type, depth - 1)),
                        expression(type, depth - 1));
            }
            case 5 -> new And(several(type, depth - 1));
            case 6 -> new Or(several(type, depth - 1));
            case 7, 8 -> new Not(expression(type, depth - 1));
            case 9 -> new IsNull(expression(compared, depth - 1));
            case 10 -> new In(expression(compared, depth - 1), several(compared, 0));
            case 11 -> new And(List.of(comparison(compared, 0), comparison(compared, 0), comparison(compared, 0)));
            default -> comparison(compared, depth - 1);
        };
    }

    private Expression comparison(Type type, int depth) {
        return new Comparison(pick(List.of(Operator.values())), expression(type, depth), expression(type, depth));
    }

    private List<Expression> several(Type type, int depth) {
        return Stream.generate(() -> expression(type, depth))
                .limit(random.nextInt(1, 4))
                .toList();
    }

    private List<Object> column(Type type, int size) {
        return switch (random.nextInt(5)) {
            case 0 -> Collections.nCopies(size, value(type));
            case 1, 2 ->
                Stream.generate(() -> pick(DOMAINS.get(type))).limit(size).toList();
            default -> Stream.generate(() -> value(type)).limit(size).toList();
        };
    }

    private Object value(Type type) {
        return random.nextInt(7) == 0 ? null : pick(DOMAINS.get(type));
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static Object interpret(Expression expression, List<Object> row) {
        List<Object> operands = Lists.map(Expressions.children(expression), child -> interpret(child, row));
        return switch (expression) {
            case Symbol symbol -> row.get(symbol.id());
            case Literal literal -> literal.value();
            case And _ -> junction(operands, false);
            case Or _ -> junction(operands, true);
            case Not _ -> operands.getFirst() instanceof Boolean truth ? !truth : null;
            case IsNull _ -> operands.getFirst() == null;
            case Coalesce _ ->
                operands.stream().filter(Objects::nonNull).findFirst().orElse(null);
            case Comparison comparison -> compare(comparison.operator(), operands.get(0), operands.get(1));
            case In _ ->
                junction(
                        Lists.map(
                                operands.subList(1, operands.size()),
                                candidate -> compare(Operator.EQUAL, operands.getFirst(), candidate)),
                        true);
            case Case choice -> {
                int taken = operands.subList(0, choice.conditions().size()).indexOf(true);
                yield taken < 0
                        ? operands.getLast()
                        : operands.get(choice.conditions().size() + taken);
            }
            default -> throw new AssertionError(expression);
        };
    }

    private static Boolean junction(List<Object> terms, boolean decisive) {
        return terms.contains(decisive) ? Boolean.valueOf(decisive) : terms.contains(null) ? null : !decisive;
    }

    @SuppressWarnings("unchecked")
    private static Object compare(Operator operator, Object a, Object b) {
        if (a == null || b == null) {
            return operator == Operator.NOT_DISTINCT ? a == b : null;
        }
        int order = a instanceof Double x
                ? Double.compare(x + 0.0, (Double) b + 0.0)
                : ((Comparable<Object>) a).compareTo(b);
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }
}
