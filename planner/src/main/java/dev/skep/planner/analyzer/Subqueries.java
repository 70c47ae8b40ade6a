package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.expressions.Typing;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Translates subqueries in expressions. They stay expressions, which the optimizer turns into joins.
final class Subqueries {
    private final ExpressionAnalyzer analyzer;
    private final Context context;

    Subqueries(ExpressionAnalyzer analyzer) {
        this.analyzer = analyzer;
        this.context = analyzer.context();
    }

    Expression scalar(Expr.Subquery subquery) {
        return new Expression.ScalarSubquery(plan(subquery.query(), 1));
    }

    Expression exists(Expr.Exists exists) {
        return new Expression.Exists(plan(exists.query()));
    }

    /// `x > ALL (query)` is `NOT x <= ANY (query)`.
    Expression quantified(Expr.Quantified quantified) {
        Operator written = Comparisons.operator(quantified.operator());
        Operator operator = quantified.all() ? negation(written, quantified.position()) : written;
        List<Expr> row =
                quantified.operand() instanceof Expr.Row values ? values.values() : List.of(quantified.operand());
        if (row.size() > 1 && operator != Operator.EQUAL) {
            throw SkepException.notSupported(
                    quantified.position(), "Comparing a row with a subquery, other than by IN,");
        }
        Plan query = plan(quantified.query(), row.size());
        List<Symbol> columns = query.outputs();
        List<Expression> operands = new ArrayList<>();
        List<Expression> candidates = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Expression.Comparison pair = comparison(analyzer.translate(row.get(i)), columns.get(i));
            operands.add(pair.left());
            candidates.add(pair.right());
        }
        Plan converted = candidates.equals(columns)
                ? query
                : Projection.of(
                        operator == Operator.EQUAL ? withoutUnconvertible(query, candidates) : query,
                        Lists.map(columns, Symbol::name),
                        candidates,
                        context.symbols());
        Expression any = new Expression.AnySubquery(operator, operands, converted);
        return quantified.all() ? new Expression.Not(any) : any;
    }

    /// As in an `IN` list, text that is no value of the operand's type is left out, and does not count as NULL.
    private static Plan withoutUnconvertible(Plan query, List<Expression> candidates) {
        List<Symbol> columns = query.outputs();
        List<Expression> tests = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (Types.isText(columns.get(i).type())
                    && !Types.isText(candidates.get(i).type())) {
                tests.add(new Expression.Or(List.of(
                        new Expression.IsNull(columns.get(i)),
                        new Expression.Not(new Expression.IsNull(candidates.get(i))))));
            }
        }
        return Plans.filter(query, tests);
    }

    /// The two sides in one type, each computed without the other.
    private Expression.Comparison comparison(Expression operand, Symbol column) {
        Typing typing = context.typing();
        if (typing.compare(Operator.EQUAL, operand, column) instanceof Expression.Comparison pair
                && !Expressions.symbols(pair.left()).contains(column)
                && Expressions.symbols(pair.right()).equals(Set.of(column))) {
            return pair;
        }
        // Text against the widest decimals has no common type that is exact, so the text becomes such a decimal.
        Type type = Types.isText(operand.type()) ? column.type() : operand.type();
        return new Expression.Comparison(Operator.EQUAL, typing.cast(operand, type), typing.cast(column, type));
    }

    private static Operator negation(Operator operator, Position position) {
        return switch (operator) {
            case EQUAL -> Operator.NOT_EQUAL;
            case NOT_EQUAL -> Operator.EQUAL;
            case LESS -> Operator.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Operator.LESS;
            case NOT_DISTINCT -> throw SkepException.notSupported(position, "<=> ALL");
        };
    }

    private Plan plan(Query query, int columns) {
        Plan plan = plan(query);
        int returned = plan.outputs().size();
        if (returned != columns) {
            throw new SkepException(
                    ErrorCode.INVALID_SUBQUERY,
                    query.position(),
                    "This subquery must return " + Errors.columns(columns) + ", not " + returned,
                    null);
        }
        return plan;
    }

    private Plan plan(Query query) {
        return new QueryAnalyzer(context.inside(analyzer)).analyze(query).plan();
    }
}
