package dev.skep.expressions;

import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// What each part of an expression depends on, worked out once for each part.
final class Dependencies {
    /// @param harmless whether computing it for more rows than asked, or fewer, can change nothing but the time taken
    record Summary(@Nullable Symbol anySymbol, boolean severalSymbols, boolean harmless) {
        @Nullable
        Symbol onlySymbol() {
            return severalSymbols ? null : anySymbol;
        }

        Summary and(Summary other) {
            boolean differ = anySymbol != null && other.anySymbol != null && !anySymbol.equals(other.anySymbol);
            return new Summary(
                    anySymbol != null ? anySymbol : other.anySymbol,
                    severalSymbols || other.severalSymbols || differ,
                    harmless && other.harmless);
        }
    }

    private final IdentityHashMap<Expression, Summary> known = new IdentityHashMap<>();

    Summary of(Expression expression) {
        if (expression instanceof Symbol || expression instanceof Expression.Literal) {
            return new Summary(expression instanceof Symbol symbol ? symbol : null, false, true);
        }
        Summary summary = known.get(expression);
        if (summary == null) {
            summary = new Summary(null, false, isHarmless(expression));
            for (Expression child : Expressions.children(expression)) {
                summary = summary.and(of(child));
            }
            known.put(expression, summary);
        }
        return summary;
    }

    private static boolean isHarmless(Expression node) {
        if (node instanceof Expression.Call call) {
            return call.function().deterministic() && !call.function().canFail();
        }
        return !(node instanceof Expression.Cast cast) || cast.column() == null;
    }
}
