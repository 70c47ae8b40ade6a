package dev.skep.sql.parser;

import static dev.skep.sql.parser.HiveQlParser.*;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Expr.Comparator;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds expressions from their operators; [PrimaryBuilder] builds what stands between the operators.
final class ExpressionBuilder {
    private final QueryBuilder queries;
    private final Limits limits;
    private final PrimaryBuilder primaries;

    ExpressionBuilder(QueryBuilder queries, Limits limits) {
        this.queries = queries;
        this.limits = limits;
        this.primaries = new PrimaryBuilder(this, queries);
    }

    PrimaryBuilder primaries() {
        return primaries;
    }

    @Nullable
    Expr optional(@Nullable ExpressionContext rule) {
        return rule == null ? null : expression(rule);
    }

    List<Expr> list(@Nullable ExpressionsContext rule) {
        return rule == null ? List.of() : Lists.map(rule.expression(), this::expression);
    }

    /// A list of keys, where `(a, b)` means `a, b` and `()` means none.
    List<Expr> keys(@Nullable ExpressionsContext rule) {
        return rule == null || rule.getChildCount() > 1 ? list(rule) : unwrap(rule.expression(0));
    }

    /// The values inside `(a, b)` or `()`, or else the expression alone.
    List<Expr> unwrap(ExpressionContext rule) {
        if (rule.getStart().getType() == OPEN
                && rule.getStop().getTokenIndex() == rule.getStart().getTokenIndex() + 1) {
            return List.of();
        }
        return unwrap(expression(rule));
    }

    static List<Expr> unwrap(Expr value) {
        return value instanceof Expr.Row row ? row.values() : List.of(value);
    }

    Expr expression(ExpressionContext rule) {
        if (rule.getChildCount() == 1) {
            return conjunction((ConjunctionContext) rule.getChild(0));
        }
        return new Expr.Or(Lists.map(rule.conjunction(), this::conjunction), Positions.of(rule));
    }

    private Expr conjunction(ConjunctionContext rule) {
        if (rule.getChildCount() == 1) {
            return condition((ConditionContext) rule.getChild(0));
        }
        return new Expr.And(Lists.map(rule.condition(), this::condition), Positions.of(rule));
    }

    private Expr condition(ConditionContext rule) {
        int levels = rule.getChildCount() - 1;
        if (levels == 0) {
            return predicate((PredicateContext) rule.getChild(0));
        }
        limits.descend(levels, rule);
        PredicateContext first = rule.predicate();
        Expr result = predicate(first);
        List<EqualityContext> equalities = rule.equality();
        for (EqualityContext equality : equalities) {
            result = equality(result, equality, Positions.between(first, equality));
        }
        for (int not = levels - equalities.size() - 1; not >= 0; not--) {
            result = new Expr.Not(
                    result, Positions.between((Token) rule.getChild(not).getPayload(), rule.getStop()));
        }
        limits.ascend(levels);
        return result;
    }

    private Expr equality(Expr left, EqualityContext rule, Position position) {
        if (rule.operator != null) {
            return rule.quantified() != null
                    ? quantified(rule.operator, left, rule.quantified(), position)
                    : new Expr.Comparison(comparator(rule.operator), left, predicate(rule.predicate()), position);
        }
        boolean negated = rule.NOT() != null;
        if (rule.DISTINCT() != null) {
            return negateIf(
                    !negated,
                    new Expr.Comparison(Comparator.NOT_DISTINCT, left, predicate(rule.predicate()), position));
        }
        int word = rule.getStop().getType();
        return negateIf(
                negated,
                word == TRUE || word == FALSE
                        ? new Expr.Is(left, word == TRUE, position)
                        : new Expr.IsNull(left, position));
    }

    private Expr predicate(PredicateContext rule) {
        Expr left = value((ValueContext) rule.getChild(0));
        if (rule.getChildCount() == 1) {
            return left;
        }
        TestContext test = rule.test();
        return negateIf(test.negation != null, test(left, test, Positions.of(rule)));
    }

    private Expr test(Expr left, TestContext rule, Position position) {
        return switch (rule.operator.getType()) {
            case BETWEEN -> new Expr.Between(left, value(rule.value(0)), value(rule.value(1)), position);
            case IN ->
                rule.query() != null
                        ? new Expr.Quantified(Comparator.EQUAL, false, left, queries.query(rule.query()), position)
                        : in(left, list(rule.expressions()), position);
            case LIKE, RLIKE, REGEXP -> like(left, rule, position);
            default ->
                rule.quantified() != null
                        ? quantified(rule.operator, left, rule.quantified(), position)
                        : new Expr.Comparison(comparator(rule.operator), left, value(rule.value(0)), position);
        };
    }

    private static Expr in(Expr left, List<Expr> candidates, Position position) {
        if (candidates.size() == 1 && candidates.getFirst() instanceof Expr.Subquery subquery) {
            return new Expr.Quantified(Comparator.EQUAL, false, left, subquery.query(), position);
        }
        return new Expr.In(left, candidates, position);
    }

    private Expr like(Expr left, TestContext rule, Position position) {
        boolean like = rule.operator.getType() == LIKE;
        if (rule.quantifier == null) {
            return new Expr.Binary(like ? "like" : "rlike", left, value(rule.value(0)), position);
        }
        if (!like) {
            throw SyntaxErrors.at(
                    Positions.of(rule.quantifier),
                    "only LIKE takes a list of patterns",
                    "Join regular expressions with |.");
        }
        return new Expr.LikeList(left, rule.quantifier.getType() == ALL, list(rule.expressions()), position);
    }

    private Expr quantified(Token operator, Expr left, QuantifiedContext rule, Position position) {
        return new Expr.Quantified(
                comparator(operator),
                rule.ALL() != null,
                left,
                queries.query(rule.nestedQuery().query()),
                position);
    }

    private static Comparator comparator(Token operator) {
        return switch (operator.getType()) {
            case EQUAL -> Comparator.EQUAL;
            case NOT_EQUAL -> Comparator.NOT_EQUAL;
            case LESS_THAN -> Comparator.LESS;
            case LESS_OR_EQUAL -> Comparator.LESS_OR_EQUAL;
            case GREATER_THAN -> Comparator.GREATER;
            case GREATER_OR_EQUAL -> Comparator.GREATER_OR_EQUAL;
            default -> Comparator.NOT_DISTINCT;
        };
    }

    private static Expr negateIf(boolean negated, Expr operand) {
        return negated ? new Expr.Not(operand, operand.position()) : operand;
    }

    Expr value(ValueContext rule) {
        int levels = rule.operators.size();
        if (levels == 0) {
            return operand((OperandContext) rule.getChild(0));
        }
        limits.descend(levels, rule);
        Expr result = new Chain(rule.operand(), rule.operators).climb(0);
        limits.ascend(levels);
        return result;
    }

    /// Groups operands by precedence climbing. Operator `i` lies between operands `i` and `i + 1`.
    private final class Chain {
        private final List<OperandContext> operands;
        private final List<Token> operators;
        private int at;

        Chain(List<OperandContext> operands, List<Token> operators) {
            this.operands = operands;
            this.operators = operators;
        }

        Expr climb(int lowest) {
            ParserRuleContext first = operands.get(at);
            Expr result = operand(operands.get(at));
            while (at < operators.size() && precedence(operators.get(at)) >= lowest) {
                Token operator = operators.get(at++);
                Expr right = climb(precedence(operator) + 1);
                result = new Expr.Binary(
                        operator.getText().toLowerCase(Locale.ROOT),
                        result,
                        right,
                        Positions.between(first, operands.get(at)));
            }
            return result;
        }
    }

    private static int precedence(Token operator) {
        return switch (operator.getType()) {
            case BAR -> 0;
            case AMPERSAND -> 1;
            case CONCAT -> 2;
            case PLUS, DASH -> 3;
            case CARET -> 5;
            default -> 4;
        };
    }

    Expr operand(OperandContext rule) {
        int levels = rule.getChildCount() - 1;
        if (levels == 0) {
            return primaries.primary((PrimaryContext) rule.getChild(0));
        }
        limits.descend(levels, rule);
        PrimaryContext primary = rule.primary();
        Expr result = primaries.primary(primary);
        for (SelectorContext selector : rule.selector()) {
            result = primaries.select(result, selector, Positions.between(primary, selector));
        }
        for (Token sign : rule.signs.reversed()) {
            result = new Expr.Unary(sign.getText(), result, Positions.between(sign, rule.getStop()));
        }
        limits.ascend(levels);
        return result;
    }
}
