package dev.skep.engine.scan;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Ordering;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// The values that each column must have for a row to survive. Any range but `ALL` also rules out NULL.
final class WantedRanges {
    private WantedRanges() {}

    static LongRange[] of(List<Symbol> columns, Expression condition, List<RuntimeFilter> filters) {
        Set<Symbol> tested = Expressions.symbols(condition);
        LongRange[] ranges = new LongRange[columns.size()];
        for (int i = 0; i < ranges.length; i++) {
            Symbol column = columns.get(i);
            ranges[i] = tested.contains(column) && column.type().layout() == Layout.LONG
                    ? of(column, condition)
                    : LongRange.ALL;
        }
        for (RuntimeFilter filter : filters) {
            int i = columns.indexOf(filter.symbol());
            ranges[i] = ranges[i].intersect(filter.keys().range());
        }
        return ranges;
    }

    private static LongRange of(Symbol column, Expression condition) {
        return switch (condition) {
            case Expression.And(List<Expression> terms) -> {
                LongRange range = LongRange.ALL;
                for (Expression term : terms) {
                    range = range.intersect(of(column, term));
                }
                yield range;
            }
            case Or(List<Expression> terms) -> union(terms, term -> of(column, term));
            case In(Symbol operand, List<Expression> candidates)
            when operand.equals(column) ->
                union(candidates, candidate -> compared(Expression.Operator.EQUAL, candidate));
            case Comparison(var operator, Symbol left, Expression right)
            when left.equals(column) -> compared(operator, right);
            case Comparison(var operator, Expression left, Symbol right)
            when right.equals(column) -> compared(operator.flipped(), left);
            default -> LongRange.ALL;
        };
    }

    private static LongRange union(List<Expression> terms, Function<Expression, LongRange> rangeOf) {
        LongRange range = LongRange.EMPTY;
        for (Expression term : terms) {
            range = range.union(rangeOf.apply(term));
        }
        return range;
    }

    private static LongRange compared(Expression.Operator operator, Expression other) {
        if (!(other instanceof Literal(Type type, Object value)) || value == null) {
            return LongRange.ALL;
        }
        long bound = Ordering.low(Values.vectorOf(type, value), 0);
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> new LongRange(bound, bound);
            case LESS, LESS_OR_EQUAL -> new LongRange(Long.MIN_VALUE, bound);
            case GREATER, GREATER_OR_EQUAL -> new LongRange(bound, Long.MAX_VALUE);
            case NOT_EQUAL -> LongRange.ALL;
        };
    }
}
