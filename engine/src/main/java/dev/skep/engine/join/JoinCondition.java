package dev.skep.engine.join;

import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A join's condition, split into the equalities that a table can look up and the rest.
///
/// @param nullSafe for each key, whether NULL matches NULL
record JoinCondition(
        List<Expression> leftKeys, List<Expression> rightKeys, List<Boolean> nullSafe, List<Expression> residual) {
    static JoinCondition of(List<Expression> terms, List<Symbol> left, List<Symbol> right) {
        Set<Symbol> leftSymbols = new HashSet<>(left);
        Set<Symbol> rightSymbols = new HashSet<>(right);
        JoinCondition split =
                new JoinCondition(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expression term : terms) {
            if (term instanceof Comparison(var operator, Expression a, Expression b)
                    && (operator == Expression.Operator.EQUAL || operator == Expression.Operator.NOT_DISTINCT)
                    && Expressions.isDeterministic(term)) {
                boolean straight = usesOnly(a, leftSymbols) && usesOnly(b, rightSymbols);
                if (straight || usesOnly(b, leftSymbols) && usesOnly(a, rightSymbols)) {
                    split.leftKeys.add(straight ? a : b);
                    split.rightKeys.add(straight ? b : a);
                    split.nullSafe.add(operator == Expression.Operator.NOT_DISTINCT);
                    continue;
                }
            }
            split.residual.add(term);
        }
        return split;
    }

    private static boolean usesOnly(Expression expression, Set<Symbol> side) {
        return side.containsAll(Expressions.symbols(expression));
    }
}
