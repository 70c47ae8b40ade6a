package dev.skep.planner.optimizer.logic;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.plan.Expression;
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
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expression.ScalarSubquery;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Folds constants and brings expressions to the one form that the rules look for: flat ANDs and ORs, NOT pushed
/// inwards, constants on the right.
public final class Simplifier {
    private final Environment environment;
    /// Rules hand the same expressions in again and again.
    private final Set<Expression> simplified = Collections.newSetFromMap(new IdentityHashMap<>());

    public Simplifier(Environment environment) {
        this.environment = environment;
    }

    public Expression simplify(Expression expression) {
        if (Expressions.isTrivial(expression) || simplified.contains(expression)) {
            return expression;
        }
        Expression result = simplifyNode(Expressions.mapChildren(withoutBrackets(expression), this::simplify));
        if (!Expressions.isTrivial(result)) {
            simplified.add(result);
        }
        return result;
    }

    /// `(a OR b) OR c` as one OR, and so for AND. Simplifying each level of a deep one would take quadratic time.
    private static Expression withoutBrackets(Expression expression) {
        if (!(expression instanceof And || expression instanceof Or)) {
            return expression;
        }
        List<Expression> terms = terms(expression, new ArrayList<>());
        return terms.size() == Expressions.children(expression).size()
                ? expression
                : expression instanceof And ? new And(terms) : new Or(terms);
    }

    /// Adds the terms of an AND or OR to `found`, and those of its like within it.
    private static List<Expression> terms(Expression junction, List<Expression> found) {
        for (Expression child : Expressions.children(junction)) {
            if (child.getClass() == junction.getClass()) {
                terms(child, found);
            } else {
                found.add(child);
            }
        }
        return found;
    }

    /// As [#simplify], where only truth matters, so that NULL and FALSE are the same.
    public Expression simplifyCondition(Expression condition) {
        Expression simple = simplify(condition);
        return switch (simple) {
            case Literal literal -> literal.value() == null ? Literal.FALSE : literal;
            case And _, Or _ -> simplify(Expressions.mapChildren(simple, this::simplifyCondition));
            case Coalesce(List<Expression> operands)
            when operands.size() == 2 && is(operands.get(1), false) -> simplifyCondition(operands.getFirst());
            case Case choice
            when choice.conditions().size() == 1
                    && isNeverTrue(choice.otherwise())
                    && Safety.isMovable(choice.results().getFirst()) ->
                simplifyCondition(new And(
                        List.of(choice.conditions().getFirst(), choice.results().getFirst())));
            case Comparison(Operator operator, Symbol left, Symbol right)
            when operator == Operator.EQUAL && left.equals(right) && isTotallyOrdered(left.type()) ->
                Nulls.isNotNull(left);
            default -> simple;
        };
    }

    private Expression simplifyNode(Expression expression) {
        if (Nulls.isStrict(expression) && Lists.any(Expressions.children(expression), Nulls::isNullLiteral)) {
            return Nulls.of(expression.type());
        }
        return switch (expression) {
            case Symbol _, Literal _, ScalarSubquery _, Exists _, AnySubquery _ -> expression;
            case And and -> and(and);
            case Or or -> or(or);
            case Not not -> not(not);
            case Case choice -> choice(choice);
            case Coalesce coalesce -> coalesce(coalesce);
            case Cast cast when cast.operand().type().equals(cast.type()) -> cast.operand();
            case Cast(Cast inner, Type type, String _)
            when inner.operand().type().equals(type)
                    && CastUnwrapper.isLossless(inner)
                    && Types.isNumeric(type)
                    && !Types.isFloatingPoint(inner.type()) -> inner.operand();
            case Call call when !call.function().deterministic() -> call;
            case Expression constant
            when Lists.all(Expressions.children(constant), Literal.class::isInstance) -> fold(constant);
            case Comparison comparison -> comparison(comparison);
            case In in
            when in.candidates().size() == 1 ->
                simplifyNode(new Comparison(
                        Operator.EQUAL, in.operand(), in.candidates().getFirst()));
            case In in -> CastUnwrapper.unwrap(in);
            case Call _, Cast _, IsNull _, GetField _ -> expression;
        };
    }

    private Expression fold(Expression constant) {
        try {
            return ExpressionCompiler.evaluateConstant(constant, environment);
        } catch (SkepException e) {
            // The error belongs to the first row that reaches it, and there may be none.
            return constant;
        }
    }

    private Expression comparison(Comparison comparison) {
        Operator operator = comparison.operator();
        if (comparison.left() instanceof Literal) {
            return comparison(new Comparison(operator.flipped(), comparison.right(), comparison.left()));
        }
        if (Nulls.isNullLiteral(comparison.right())) {
            return new IsNull(comparison.left());
        }
        if (operator == Operator.EQUAL && comparison.right() instanceof Literal(Type _, Boolean truth)) {
            return truth ? comparison.left() : not(new Not(comparison.left()));
        }
        return CastUnwrapper.unwrap(comparison);
    }

    private Expression not(Not not) {
        return switch (not.operand()) {
            case Literal(Type _, Boolean truth) -> truth ? Literal.FALSE : Literal.TRUE;
            case Not inner -> inner.operand();
            case And and -> simplify(new Or(Lists.map(and.terms(), Not::new)));
            case Or or -> simplify(new And(Lists.map(or.terms(), Not::new)));
            case Comparison(Operator operator, Expression left, Expression right)
            when isTotallyOrdered(left.type()) ->
                switch (operator) {
                    case EQUAL -> new Comparison(Operator.NOT_EQUAL, left, right);
                    case NOT_EQUAL -> new Comparison(Operator.EQUAL, left, right);
                    case LESS -> new Comparison(Operator.GREATER_OR_EQUAL, left, right);
                    case LESS_OR_EQUAL -> new Comparison(Operator.GREATER, left, right);
                    case GREATER -> new Comparison(Operator.LESS_OR_EQUAL, left, right);
                    case GREATER_OR_EQUAL -> new Comparison(Operator.LESS, left, right);
                    case NOT_DISTINCT -> not;
                };
            default -> not;
        };
    }

    /// NaN, and NULL inside a nested value, break the usual laws of comparison.
    private static boolean isTotallyOrdered(Type type) {
        return !Types.isFloatingPoint(type) && !Types.isNested(type);
    }

    private static Expression and(And and) {
        List<Expression> terms = flatten(and, true);
        return terms == null
                ? Literal.FALSE
                : terms.size() > 1 && terms.equals(and.terms()) ? and : Expressions.and(terms);
    }

    private Expression or(Or or) {
        List<Expression> terms = flatten(or, false);
        if (terms == null) {
            return Literal.TRUE;
        }
        List<Expression> factors = terms.size() > 1 ? Disjunctions.factor(terms) : null;
        if (factors != null) {
            return simplify(new And(factors));
        }
        terms = Disjunctions.mergeEqualities(terms);
        return terms.size() > 1 && terms.equals(or.terms()) ? or : Expressions.or(terms);
    }

    /// The distinct terms of an AND or OR, without the `neutral` constant; null if the other one decides it.
    private static @Nullable List<Expression> flatten(Expression junction, boolean neutral) {
        Set<Expression> seen = new HashSet<>();
        List<Expression> terms = new ArrayList<>();
        for (Expression term : terms(junction, new ArrayList<>())) {
            if (is(term, !neutral)) {
                return null;
            }
            if (!is(term, neutral)
                    && (Safety.hasSubquery(term) || seen.add(term) || !Expressions.isDeterministic(term))) {
                terms.add(term);
            }
        }
        return terms;
    }

    private static Expression choice(Case choice) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (int i = 0; i < choice.conditions().size(); i++) {
            Expression condition = choice.conditions().get(i);
            if (is(condition, true)) {
                otherwise = choice.results().get(i);
                break;
            }
            if (!isNeverTrue(condition)) {
                conditions.add(condition);
                results.add(choice.results().get(i));
            }
        }
        return conditions.isEmpty()
                ? otherwise
                : conditions.size() == choice.conditions().size() ? choice : new Case(conditions, results, otherwise);
    }

    private static Expression coalesce(Coalesce coalesce) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : coalesce.operands()) {
            if (!Nulls.isNullLiteral(operand)) {
                operands.add(operand);
                if (operand instanceof Literal) {
                    break;
                }
            }
        }
        if (operands.size() <= 1) {
            return operands.isEmpty() ? Nulls.of(coalesce.type()) : operands.getFirst();
        }
        return operands.size() == coalesce.operands().size() ? coalesce : new Coalesce(operands);
    }

    public static boolean isNeverTrue(Expression condition) {
        return condition instanceof Literal && !is(condition, true);
    }

    public static boolean is(Expression expression, boolean truth) {
        return expression instanceof Literal(Type _, Boolean value) && value == truth;
    }
}
