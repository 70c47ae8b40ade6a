package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.analyzer.Scope.Reach;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Analyzes a join of two relations.
final class Joins {
    private final Context context;

    Joins(Context context) {
        this.context = context;
    }

    static void requireDistinctAliases(Scope left, Scope right, Position position) {
        for (String alias : right.tables()) {
            if (left.hasTable(alias)) {
                throw new SkepException(
                        ErrorCode.AMBIGUOUS_TABLE,
                        position,
                        "Ambiguous table alias '" + alias + "'",
                        "The FROM clause has that name twice. Give one of them another alias.");
            }
        }
    }

    Source analyze(Relation.Join join, Source left, Source right) {
        requireDistinctAliases(left.scope(), right.scope(), join.right().position());
        JoinKind kind = switch (join.type()) {
            case INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL -> JoinKind.FULL;
            case SEMI -> JoinKind.SEMI;
            case ANTI -> JoinKind.ANTI;
        };
        if (!join.using().isEmpty()) {
            return using(kind, left, right, join.using());
        }
        Scope both = left.scope().plus(right.scope());
        Expression condition = join.on() == null
                ? Expression.Literal.TRUE
                : new ExpressionAnalyzer(context, both, "ON").condition(join.on());
        return new Source(
                new Plan.Join(kind, left.plan(), right.plan(), condition),
                kind.returnsRightColumns() ? both : left.scope());
    }

    /// The columns of `USING` come first and once, with the value of whichever side has a row.
    private Source using(JoinKind kind, Source left, Source right, List<Identifier> names) {
        Errors.requireDistinct(names);
        List<Scope.Column> lefts = Lists.map(names, name -> side(left.scope(), name, "left"));
        List<Scope.Column> rights = Lists.map(names, name -> side(right.scope(), name, "right"));
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Symbol first = lefts.get(i).symbol();
            Symbol second = rights.get(i).symbol();
            equalities.add(Errors.at(
                    names.get(i).position(), () -> context.typing().compare(Expression.Operator.EQUAL, first, second)));
        }
        Plan join = new Plan.Join(kind, left.plan(), right.plan(), Expressions.and(equalities));
        if (!kind.returnsRightColumns()) {
            return left.withPlan(join);
        }
        Projection projection = new Projection(join, context.symbols());
        List<Scope.Column> using = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Scope.Column main = (kind == JoinKind.RIGHT ? rights : lefts).get(i);
            List<Expression> sides =
                    List.of(lefts.get(i).symbol(), rights.get(i).symbol());
            Symbol merged = kind == JoinKind.FULL
                    ? projection.column(
                            main.name(),
                            Errors.at(
                                    names.get(i).position(),
                                    () -> context.typing().coalesce(sides)))
                    : main.symbol();
            using.add(new Scope.Column(main.table(), main.name(), merged, Reach.UNQUALIFIED, false));
        }
        Set<String> keys = new HashSet<>(Lists.map(names, Identifier::name));
        List<Scope.Column> columns = new ArrayList<>(using);
        for (Scope.Column column :
                Lists.concat(left.scope().columns(), right.scope().columns())) {
            if (!keys.contains(column.name())) {
                columns.add(column);
            } else if (column.reach() != Reach.UNQUALIFIED) {
                columns.add(column.with(Reach.QUALIFIED));
            }
        }
        return new Source(projection.plan(), new Scope(columns, using));
    }

    /// If several tables of one side have the column, Hive takes the first.
    private static Scope.Column side(Scope scope, Identifier name, String side) {
        List<Scope.Column> found = scope.matches(null, name.name());
        if (found.isEmpty()) {
            throw new SkepException(
                    ErrorCode.INVALID_COLUMN,
                    name.position(),
                    "The " + side + " side of the join has no column '" + name + "'",
                    Errors.columnHint(name.text(), scope.names(null)));
        }
        return found.getFirst();
    }
}
