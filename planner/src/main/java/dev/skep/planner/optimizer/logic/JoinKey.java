package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An equality of a join's condition that has one operand from each side.
public record JoinKey(Expression left, Expression right, boolean nullSafe) {
    public static List<JoinKey> of(Join join) {
        return of(Expressions.conjuncts(join.condition()), join.right());
    }

    public static List<JoinKey> of(List<Expression> conjuncts, Plan right) {
        Set<Symbol> rightColumns = new HashSet<>(right.outputs());
        List<JoinKey> keys = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            JoinKey key = of(conjunct, rightColumns);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    public static @Nullable JoinKey of(Expression conjunct, Set<Symbol> rightColumns) {
        if (!(conjunct instanceof Comparison(Operator operator, Expression first, Expression second))
                || operator != Operator.EQUAL && operator != Operator.NOT_DISTINCT) {
            return null;
        }
        Set<Symbol> a = Expressions.symbols(first);
        Set<Symbol> b = Expressions.symbols(second);
        if (a.isEmpty() || b.isEmpty()) {
            return null;
        }
        boolean nullSafe = operator == Operator.NOT_DISTINCT;
        if (rightColumns.containsAll(b) && !Lists.any(a, rightColumns::contains)) {
            return new JoinKey(first, second, nullSafe);
        }
        return rightColumns.containsAll(a) && !Lists.any(b, rightColumns::contains)
                ? new JoinKey(second, first, nullSafe)
                : null;
    }
}
