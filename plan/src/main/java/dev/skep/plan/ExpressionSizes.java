package dev.skep.plan;

import java.util.IdentityHashMap;

/// Counts the nodes of expressions, and of each part only once. Hashing an expression walks it, so a search for equal
/// parts that did not look at sizes first would take quadratic time in a deep one.
public final class ExpressionSizes {
    private final IdentityHashMap<Expression, Integer> sizes = new IdentityHashMap<>();

    public int of(Expression expression) {
        if (Expressions.isTrivial(expression)) {
            return 1;
        }
        Integer known = sizes.get(expression);
        if (known != null) {
            return known;
        }
        long size = 1;
        for (Expression child : Expressions.children(expression)) {
            size += of(child);
        }
        int capped = (int) Math.min(size, Integer.MAX_VALUE);
        sizes.put(expression, capped);
        return capped;
    }
}
