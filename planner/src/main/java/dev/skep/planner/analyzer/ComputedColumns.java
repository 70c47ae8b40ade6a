package dev.skep.planner.analyzer;

import dev.skep.plan.Expression;
import dev.skep.plan.ExpressionSizes;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Recognizes the expressions that an earlier clause has made columns of.
final class ComputedColumns {
    private final Map<Expression, Symbol> columns;
    private final ExpressionSizes sizes = new ExpressionSizes();
    private final Set<Integer> knownSizes = new HashSet<>();

    ComputedColumns(Map<Expression, Symbol> columns) {
        this.columns = columns;
        for (Expression computed : columns.keySet()) {
            if (!Expressions.isTrivial(computed)) {
                knownSizes.add(sizes.of(computed));
            }
        }
    }

    /// Null if `expression` is not one of them, or is a constant.
    @Nullable
    Symbol find(Expression expression) {
        if (expression instanceof Symbol) {
            return columns.get(expression);
        }
        return knownSizes.isEmpty() || !knownSizes.contains(sizes.of(expression)) ? null : columns.get(expression);
    }
}
