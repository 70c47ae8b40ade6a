package dev.skep.expressions;

import dev.skep.core.Lists;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Ordering;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.*;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A condition that holds when a column whose layout is `LONG` lies in a range.
record LongBounds(Symbol operand, LongRange range) {
    /// The bounds that a comparison with a literal sets, or an `AND` of such comparisons on one column.
    static @Nullable LongBounds of(Expression condition) {
        if (condition instanceof And(List<Expression> terms)) {
            LongBounds all = null;
            for (Expression term : terms) {
                LongBounds next = of(term);
                if (next == null || all != null && !all.operand.equals(next.operand)) {
                    return null;
                }
                all = all == null ? next : new LongBounds(all.operand, all.range.intersect(next.range));
            }
            return all;
        }
        if (condition instanceof Comparison(Operator operator, Expression left, Expression right)) {
            return left instanceof Literal ? of(operator.flipped(), right, left) : of(operator, left, right);
        }
        return null;
    }

    /// `terms`, with all the bounds on a column gathered into one `AND` where the first of them stood.
    static List<Expression> merge(List<Expression> terms) {
        List<List<Expression>> groups = new ArrayList<>();
        Map<Symbol, List<Expression>> byColumn = new HashMap<>();
        for (Expression term : terms) {
            LongBounds bounds = of(term);
            List<Expression> group = bounds == null ? null : byColumn.get(bounds.operand);
            if (group == null) {
                group = new ArrayList<>();
                groups.add(group);
                if (bounds != null) {
                    byColumn.put(bounds.operand, group);
                }
            }
            group.add(term);
        }
        return groups.isEmpty() ? List.of(Literal.TRUE) : Lists.map(groups, Expressions::and);
    }

    /// The values `v` for which `v <operator> bound` holds; for `<>`, those for which it does not.
    static LongRange range(Operator operator, long bound) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, NOT_DISTINCT -> new LongRange(bound, bound);
            case LESS -> bound == Long.MIN_VALUE ? LongRange.EMPTY : new LongRange(Long.MIN_VALUE, bound - 1);
            case LESS_OR_EQUAL -> new LongRange(Long.MIN_VALUE, bound);
            case GREATER -> bound == Long.MAX_VALUE ? LongRange.EMPTY : new LongRange(bound + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> new LongRange(bound, Long.MAX_VALUE);
        };
    }

    private static @Nullable LongBounds of(Operator operator, Expression left, Expression right) {
        if (left instanceof Symbol column
                && column.type().layout() == Layout.LONG
                && right instanceof Literal(Type type, Object value)
                && value != null
                && operator != Operator.NOT_EQUAL
                && operator != Operator.NOT_DISTINCT) {
            return new LongBounds(column, range(operator, Ordering.low(Values.vectorOf(type, value), 0)));
        }
        return null;
    }
}
