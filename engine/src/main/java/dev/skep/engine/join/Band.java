package dev.skep.engine.join;

import dev.skep.core.type.Types;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// For a join without equalities: a value of the right rows that its condition holds between values of the left row.
///
/// Like join keys, these are computed for every row of their side.
///
/// @param lower the left value that the right one cannot be below, if there is one
/// @param upper the left value that the right one cannot be above, if there is one
record Band(
        Expression value,
        @Nullable Expression lower,
        @Nullable Expression upper) {
    /// A band with both bounds if there is one, or else any; null if the terms have none.
    static @Nullable Band of(List<Expression> terms, List<Symbol> left, List<Symbol> right) {
        Map<Expression, Band> bands = new LinkedHashMap<>();
        for (Expression term : terms) {
            if (Expressions.isDeterministic(term)
                    && term instanceof Comparison(var operator, Expression a, Expression b)
                    && !Types.isNested(a.type())) {
                add(bands, a, operator, b, left, right);
                add(bands, b, operator.flipped(), a, left, right);
            }
        }
        return bands.values().stream()
                .max(Comparator.comparing(band -> band.lower != null && band.upper != null))
                .orElse(null);
    }

    private static void add(
            Map<Expression, Band> bands,
            Expression value,
            Expression.Operator operator,
            Expression bound,
            List<Symbol> left,
            List<Symbol> right) {
        if (uses(value, right) && uses(bound, left)) {
            Band known = bands.getOrDefault(value, new Band(value, null, null));
            switch (operator) {
                case GREATER, GREATER_OR_EQUAL -> bands.put(value, new Band(value, bound, known.upper));
                case LESS, LESS_OR_EQUAL -> bands.put(value, new Band(value, known.lower, bound));
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> {}
            }
        }
    }

    private static boolean uses(Expression expression, List<Symbol> side) {
        Set<Symbol> used = Expressions.symbols(expression);
        return !used.isEmpty() && side.containsAll(used);
    }
}
