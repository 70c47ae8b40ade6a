package dev.skep.plan;

import dev.skep.core.Lists;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.AnySubquery;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Exists;
import dev.skep.plan.Expression.GetField;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expression.ScalarSubquery;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Walks and rebuilds expression trees. None of these methods enters the plan of a subquery.
public final class Expressions {
    private Expressions() {}

    /// Whether it is a column or a constant, and so costs nothing to compute again.
    public static boolean isTrivial(Expression expression) {
        return expression instanceof Symbol || expression instanceof Literal;
    }

    public static List<Expression> children(Expression expression) {
        return switch (expression) {
            case Symbol _, Literal _, ScalarSubquery _, Exists _ -> List.of();
            case Call call -> call.arguments();
            case Cast cast -> List.of(cast.operand());
            case Comparison comparison -> List.of(comparison.left(), comparison.right());
            case And and -> and.terms();
            case Or or -> or.terms();
            case Not not -> List.of(not.operand());
            case IsNull test -> List.of(test.operand());
            case In in -> Lists.concat(List.of(in.operand()), in.candidates());
            case Case choice ->
                Lists.concat(Lists.concat(choice.conditions(), choice.results()), List.of(choice.otherwise()));
            case Coalesce coalesce -> coalesce.operands();
            case GetField get -> List.of(get.struct());
            case AnySubquery any -> any.operands();
        };
    }

    /// `expression` with each child replaced; the same object if none changes.
    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> change) {
        List<Expression> old = children(expression);
        List<Expression> children = Lists.mapIfChanged(old, change);
        if (children == old) {
            return expression;
        }
        Expression first = children.getFirst();
        return switch (expression) {
            case Symbol _, Literal _, ScalarSubquery _, Exists _ -> expression;
            case Call call -> new Call(call.function(), children);
            case Cast cast -> new Cast(first, cast.type(), cast.column());
            case Comparison comparison -> new Comparison(comparison.operator(), first, children.get(1));
            case And _ -> new And(children);
            case Or _ -> new Or(children);
            case Not _ -> new Not(first);
            case IsNull _ -> new IsNull(first);
            case In _ -> new In(first, List.copyOf(children.subList(1, children.size())));
            case Case _ -> {
                int branches = children.size() / 2;
                yield new Case(
                        List.copyOf(children.subList(0, branches)),
                        List.copyOf(children.subList(branches, 2 * branches)),
                        children.getLast());
            }
            case Coalesce _ -> new Coalesce(children);
            case GetField get -> new GetField(first, get.index());
            case AnySubquery any -> new AnySubquery(any.operator(), children, any.query());
        };
    }

    public static Expression substitute(Expression expression, Map<Symbol, ? extends Expression> replacements) {
        if (expression instanceof Symbol symbol) {
            Expression replacement = replacements.get(symbol);
            return replacement == null ? symbol : replacement;
        }
        return mapChildren(expression, child -> substitute(child, replacements));
    }

    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (isTrivial(expression)) {
            return test.test(expression);
        }
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static Set<Symbol> symbols(Expression expression) {
        Set<Symbol> symbols = new LinkedHashSet<>();
        collectSymbols(expression, symbols);
        return symbols;
    }

    public static void collectSymbols(Expression expression, Set<Symbol> symbols) {
        if (expression instanceof Symbol symbol) {
            symbols.add(symbol);
        } else if (!(expression instanceof Literal)) {
            for (Expression child : children(expression)) {
                collectSymbols(child, symbols);
            }
        }
    }

    public static boolean isDeterministic(Expression expression) {
        return !contains(
                expression,
                part -> part instanceof Call call && !call.function().deterministic());
    }

    /// The terms that must all be true for `condition` to be; none for `TRUE`.
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof And) {
            List<Expression> flat = new ArrayList<>();
            addConjuncts(condition, flat);
            return flat;
        }
        return isTrue(condition) ? List.of() : List.of(condition);
    }

    private static void addConjuncts(Expression condition, List<Expression> conjuncts) {
        if (condition instanceof And and) {
            for (Expression term : and.terms()) {
                addConjuncts(term, conjuncts);
            }
        } else if (!isTrue(condition)) {
            conjuncts.add(condition);
        }
    }

    private static boolean isTrue(Expression condition) {
        return condition instanceof Literal literal && Objects.equals(literal.value(), true);
    }

    public static Expression or(List<Expression> terms) {
        return terms.isEmpty() ? Literal.FALSE : terms.size() == 1 ? terms.getFirst() : new Or(terms);
    }

    public static Expression and(List<Expression> terms) {
        return terms.isEmpty() ? Literal.TRUE : terms.size() == 1 ? terms.getFirst() : new And(List.copyOf(terms));
    }
}
