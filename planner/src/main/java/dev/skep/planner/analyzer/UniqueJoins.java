package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.expressions.Typing;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/// Analyzes `UNIQUEJOIN`, which returns the rows of each key that every table has, or that a preserved one has. It is
/// a chain of full joins, each on the keys of whichever table so far has a row.
final class UniqueJoins {
    private final Context context;
    private final Typing typing;

    UniqueJoins(Context context) {
        this.context = context;
        this.typing = context.typing();
    }

    Source analyze(Relation.UniqueJoin join, List<Source> tables) {
        int keyCount = join.sides().getFirst().keys().size();
        Source joined = Source.ONE_ROW;
        List<Symbol> keys = List.of();
        List<Expression> present = new ArrayList<>();
        List<Expression> reasonsToKeep = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            Relation.Keyed side = join.sides().get(i);
            Source table = tables.get(i);
            Position position = side.table().position();
            if (side.keys().size() != keyCount) {
                throw Errors.invalid(position, "Each table of a UNIQUEJOIN needs the same number of keys", null);
            }
            Joins.requireDistinctAliases(joined.scope(), table.scope(), position);
            ExpressionAnalyzer analyzer = new ExpressionAnalyzer(context, table.scope(), "UNIQUEJOIN");
            Projection keyed = new Projection(table.plan(), context.symbols());
            List<Symbol> own = Lists.map(side.keys(), key -> keyed.column("key", analyzer.analyze(key)));
            present.add(new Expression.Not(new Expression.IsNull(keyed.column("present", Expression.Literal.TRUE))));
            if (side.preserved()) {
                reasonsToKeep.add(present.getLast());
            }
            if (i == 0) {
                joined = table.withPlan(keyed.plan());
                keys = own;
                continue;
            }
            List<Expression> equalities =
                    pairwise(keys, own, position, (a, b) -> typing.compare(Expression.Operator.EQUAL, a, b));
            Projection merged = new Projection(
                    new Plan.Join(JoinKind.FULL, joined.plan(), keyed.plan(), Expressions.and(equalities)),
                    context.symbols());
            keys = Lists.map(
                    pairwise(keys, own, position, (a, b) -> typing.coalesce(List.of(a, b))),
                    key -> merged.column("key", key));
            joined = new Source(merged.plan(), joined.scope().plus(table.scope()));
        }
        reasonsToKeep.add(Expressions.and(present));
        return joined.withPlan(new Plan.Filter(joined.plan(), Expressions.or(reasonsToKeep)));
    }

    private static List<Expression> pairwise(
            List<Symbol> left, List<Symbol> right, Position position, BinaryOperator<Expression> combine) {
        return Errors.at(
                position,
                () -> IntStream.range(0, left.size())
                        .mapToObj(i -> combine.apply(left.get(i), right.get(i)))
                        .toList());
    }
}
