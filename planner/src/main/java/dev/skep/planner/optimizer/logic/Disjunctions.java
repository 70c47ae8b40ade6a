package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.core.type.Types;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Rewrites of OR. All hold in three-valued logic.
public final class Disjunctions {
    private Disjunctions() {}

    /// The conjuncts of `(a AND b) OR (a AND c)` as `a AND (b OR c)`; null if the terms have nothing in common.
    static @Nullable List<Expression> factor(List<Expression> terms) {
        Set<Expression> common =
                new LinkedHashSet<>(Lists.filter(Expressions.conjuncts(terms.getFirst()), Safety::isMovable));
        for (int i = 1; i < terms.size() && !common.isEmpty(); i++) {
            common.retainAll(new HashSet<>(Expressions.conjuncts(terms.get(i))));
        }
        if (common.isEmpty()) {
            return null;
        }
        List<Expression> rests = Lists.map(
                terms,
                term -> Expressions.and(Lists.filter(Expressions.conjuncts(term), part -> !common.contains(part))));
        return Lists.concat(common, List.of(new Or(rests)));
    }

    /// `x = 1 OR x = 2` as `x IN (1, 2)`, in the place of the first of them.
    static List<Expression> mergeEqualities(List<Expression> terms) {
        Map<Expression, List<Expression>> candidates = new HashMap<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression term : terms) {
            In in = asIn(term);
            List<Expression> earlier =
                    in == null ? null : candidates.putIfAbsent(in.operand(), new ArrayList<>(in.candidates()));
            if (in != null && earlier != null) {
                earlier.addAll(in.candidates());
            } else {
                kept.add(term);
            }
        }
        return kept.size() == terms.size()
                ? terms
                : Lists.map(kept, term -> {
                    In in = asIn(term);
                    List<Expression> all = in == null ? null : candidates.get(in.operand());
                    return in == null
                                    || all == null
                                    || all.size() == in.candidates().size()
                            ? term
                            : new In(in.operand(), List.copyOf(new LinkedHashSet<>(all)));
                });
    }

    private static @Nullable In asIn(Expression term) {
        In in = switch (term) {
            case In list when Lists.all(list.candidates(), Literal.class::isInstance) -> list;
            case Comparison(Operator operator, Expression operand, Literal constant)
            when operator == Operator.EQUAL -> new In(operand, List.of(constant));
            default -> null;
        };
        return in != null
                        && Expressions.isDeterministic(in.operand())
                        && !Types.isNested(in.operand().type())
                ? in
                : null;
    }

    /// A condition on `columns` alone that is true wherever `condition` is; `TRUE` if there is none.
    public static Expression implied(Expression condition, Set<Symbol> columns) {
        if (condition instanceof And and) {
            List<Expression> parts = Lists.map(and.terms(), term -> implied(term, columns));
            return Expressions.and(Lists.filter(parts, part -> part != Literal.TRUE));
        }
        if (condition instanceof Or or) {
            List<Expression> parts = new ArrayList<>();
            for (Expression term : or.terms()) {
                Expression part = implied(term, columns);
                if (part == Literal.TRUE) {
                    return part;
                }
                parts.add(part);
            }
            return new Or(parts);
        }
        return columns.containsAll(Expressions.symbols(condition)) && Safety.isMovable(condition)
                ? condition
                : Literal.TRUE;
    }
}
