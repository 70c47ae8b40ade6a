package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.core.type.PrimitiveType;
import dev.skep.expressions.Typing;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Translates the forms that compare values: comparisons, `BETWEEN`, `IN` lists, `LIKE ANY` and `CASE`.
final class Comparisons {
    private final ExpressionAnalyzer analyzer;
    private final Typing typing;

    Comparisons(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
        this.typing = analyzer.context().typing();
    }

    static Operator operator(Expr.Comparator written) {
        return switch (written) {
            case EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            case LESS -> Operator.LESS;
            case LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER -> Operator.GREATER;
            case GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case NOT_DISTINCT -> Operator.NOT_DISTINCT;
        };
    }

    Expression compare(Expr.Comparison comparison) {
        Operator operator = operator(comparison.operator());
        if (comparison.left() instanceof Expr.Row left && comparison.right() instanceof Expr.Row right) {
            return compareRows(operator, analyzer.arguments(left.values()), right.values(), right.position());
        }
        return typing.compare(operator, analyzer.translate(comparison.left()), analyzer.translate(comparison.right()));
    }

    /// Rows are ordered by the first pair of values that differ.
    private Expression compareRows(Operator operator, List<Expression> left, List<Expr> row, Position position) {
        List<Expression> right = analyzer.arguments(row);
        if (left.size() != right.size()) {
            throw Errors.invalid(
                    position, "A row of " + right.size() + " values is compared with one of " + left.size(), null);
        }
        if (operator == Operator.EQUAL || operator == Operator.NOT_DISTINCT || operator == Operator.NOT_EQUAL) {
            List<Expression> pairs = new ArrayList<>(left.size());
            for (int i = 0; i < left.size(); i++) {
                pairs.add(typing.compare(operator, left.get(i), right.get(i)));
            }
            return operator == Operator.NOT_EQUAL ? new Expression.Or(pairs) : Expressions.and(pairs);
        }
        Operator strict =
                operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL ? Operator.LESS : Operator.GREATER;
        Expression rest = typing.compare(operator, left.getLast(), right.getLast());
        for (int i = left.size() - 2; i >= 0; i--) {
            Expression tie = typing.compare(Operator.EQUAL, left.get(i), right.get(i));
            rest = new Expression.Or(
                    List.of(typing.compare(strict, left.get(i), right.get(i)), new Expression.And(List.of(tie, rest))));
        }
        return rest;
    }

    Expression between(Expr.Between between) {
        Expression operand = repeated(2, between.operand());
        return new Expression.And(List.of(
                typing.compare(Operator.GREATER_OR_EQUAL, operand, analyzer.translate(between.low())),
                typing.compare(Operator.LESS_OR_EQUAL, operand, analyzer.translate(between.high()))));
    }

    private Expression repeated(int times, Expr operand) {
        return analyzer.context().analysis().repeated(times, () -> analyzer.translate(operand));
    }

    Expression in(Expr.In in) {
        List<Expr> row = rowOf(in.operand());
        if (row == null || !Lists.all(in.candidates(), candidate -> rowOf(candidate) != null)) {
            return typing.in(analyzer.translate(in.operand()), Lists.map(in.candidates(), analyzer::translate));
        }
        List<Expression> operands = analyzer.arguments(row);
        return Expressions.or(Lists.map(
                in.candidates(),
                candidate -> compareRows(
                        Operator.EQUAL, operands, Objects.requireNonNull(rowOf(candidate)), candidate.position())));
    }

    /// Before `IN`, Hive reads `struct(a, b)` as the row `(a, b)`.
    private static @Nullable List<Expr> rowOf(Expr expr) {
        return switch (expr) {
            case Expr.Row row -> row.values();
            case Expr.Call call when call.name().name().equals("struct") -> call.arguments();
            default -> null;
        };
    }

    Expression like(Expr.LikeList like) {
        Expression operand = analyzer.translate(like.operand());
        List<Expression> patterns = Lists.map(like.patterns(), analyzer::translate);
        return typing.call(like.all() ? "likeall" : "likeany", Lists.concat(List.of(operand), patterns));
    }

    Expression choice(Expr.Case choice) {
        Expression operand =
                choice.operand() == null ? null : repeated(choice.branches().size(), choice.operand());
        List<Expression> conditions = Lists.map(
                choice.branches(),
                branch -> operand == null
                        ? analyzer.translateCondition(branch.condition())
                        : Errors.at(
                                branch.condition().position(),
                                () -> typing.compare(Operator.EQUAL, operand, analyzer.translate(branch.condition()))));
        return typing.choice(
                conditions,
                Lists.map(choice.branches(), branch -> analyzer.translate(branch.result())),
                choice.otherwise() == null
                        ? new Expression.Literal(PrimitiveType.VOID, null)
                        : analyzer.translate(choice.otherwise()));
    }
}
