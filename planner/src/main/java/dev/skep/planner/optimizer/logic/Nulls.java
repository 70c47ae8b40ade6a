package dev.skep.planner.optimizer.logic;

import dev.skep.core.type.Type;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.GetField;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.HashSet;
import java.util.Set;

/// How expressions treat NULL.
public final class Nulls {
    private Nulls() {}

    public static Literal of(Type type) {
        return new Literal(type, null);
    }

    public static boolean isNullLiteral(Expression expression) {
        return expression instanceof Literal literal && literal.value() == null;
    }

    public static Expression isNotNull(Expression operand) {
        return new Not(new IsNull(operand));
    }

    /// The columns in which a NULL keeps `condition` from being true.
    public static Set<Symbol> rejectedBy(Expression condition) {
        Set<Symbol> rejected = new HashSet<>();
        if (condition instanceof And and) {
            for (Expression term : and.terms()) {
                rejected.addAll(rejectedBy(term));
            }
        } else if (condition instanceof Or or) {
            rejected.addAll(rejectedBy(or.terms().getFirst()));
            for (int i = 1; i < or.terms().size() && !rejected.isEmpty(); i++) {
                rejected.retainAll(rejectedBy(or.terms().get(i)));
            }
        } else {
            collectPropagated(condition instanceof Not(IsNull test) ? test.operand() : condition, rejected);
        }
        return rejected;
    }

    /// The columns in which a NULL makes `expression` NULL.
    public static Set<Symbol> propagatedBy(Expression expression) {
        Set<Symbol> columns = new HashSet<>();
        collectPropagated(expression, columns);
        return columns;
    }

    private static void collectPropagated(Expression expression, Set<Symbol> columns) {
        if (expression instanceof Symbol symbol) {
            columns.add(symbol);
        } else if (expression instanceof In in) {
            collectPropagated(in.operand(), columns);
        } else if (isStrict(expression)) {
            for (Expression child : Expressions.children(expression)) {
                collectPropagated(child, columns);
            }
        }
    }

    /// Whether a NULL in any direct operand gives NULL.
    static boolean isStrict(Expression expression) {
        return expression instanceof Call call && call.function().strict()
                || expression instanceof Comparison comparison && comparison.operator() != Operator.NOT_DISTINCT
                || expression instanceof Cast
                || expression instanceof Not
                || expression instanceof GetField;
    }
}
