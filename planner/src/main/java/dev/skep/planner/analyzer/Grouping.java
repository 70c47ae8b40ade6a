package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.functions.BoundFunction;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.analyzer.SelectList.Item;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.GroupBy;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The keys and aggregates of one `SELECT`, and the rule that later clauses see nothing else.
final class Grouping {
    private record Call(BoundFunction function, List<Expression> arguments, boolean distinct) {}

    private final Context context;
    private final Set<Symbol> sourceColumns;
    /// The column that each key has after grouping.
    private final Map<Expression, Symbol> keys = new LinkedHashMap<>();
    private final Map<Call, Symbol> calls = new LinkedHashMap<>();
    private final Map<Symbol, Position> lastUses = new HashMap<>();
    private final @Nullable GroupingSets sets;
    private final ComputedColumns keyColumns;
    private boolean hasNumberKey;

    Grouping(Context context, Scope scope, @Nullable GroupBy groupBy, List<Item> items) {
        this.context = context;
        this.sourceColumns = new HashSet<>(Lists.map(scope.columns(), Scope.Column::symbol));
        if (groupBy == null) {
            sets = null;
        } else {
            ExpressionAnalyzer analyzer = new ExpressionAnalyzer(context, scope, "GROUP BY");
            boolean plain = groupBy.kind() == GroupBy.Kind.PLAIN;
            List<Symbol> listed = Lists.map(groupBy.keys(), key -> addKey(keyOf(key, analyzer, items), plain));
            List<List<Symbol>> written =
                    Lists.map(groupBy.sets(), set -> Lists.map(set, key -> addKey(keyOf(key, analyzer, items), false)));
            sets = plain ? null : new GroupingSets(context, groupBy, List.copyOf(keys.values()), listed, written);
        }
        keyColumns = new ComputedColumns(keys);
    }

    static boolean isNeeded(Context context, Query.Select select, Query.Order order) {
        return select.groupBy() != null
                || select.having() != null
                || Syntax.anyContains(
                        Lists.concat(Syntax.afterGrouping(select), Syntax.keys(order)),
                        expr -> expr instanceof Expr.Call call && Calls.isAggregate(context, call));
    }

    private Expression keyOf(Expr key, ExpressionAnalyzer analyzer, List<Item> items) {
        if (context.setting(QuerySettings.GROUP_BY_POSITION) || context.setting(QuerySettings.ANY_POSITION)) {
            int index = SelectList.indexOf(key, items.size(), ErrorCode.GROUP_BY_POSITION);
            if (index >= 0) {
                return items.get(index).analyze(analyzer);
            }
        }
        hasNumberKey |= key instanceof Expr.NumberLiteral;
        if (key instanceof Expr.Name(Identifier name)
                && !analyzer.canResolve(name)
                && Lists.any(items, item -> item.hasAlias(name))) {
            throw new SkepException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    name.position(),
                    "Invalid table alias or column reference '" + name + "'",
                    "GROUP BY cannot use an alias of the select list. Repeat its expression here.");
        }
        return analyzer.analyze(key);
    }

    /// A plain key that is a column keeps its symbol. Under grouping sets it is NULL at times, so it needs a new one.
    private Symbol addKey(Expression key, boolean plain) {
        return keys.computeIfAbsent(key, _ -> {
            if (key instanceof Symbol column) {
                return plain && sourceColumns.contains(column)
                        ? column
                        : context.symbols().copy(column);
            }
            return context.symbols().create("group_key", key.type());
        });
    }

    /// The column that will hold an aggregate's result.
    Symbol aggregate(BoundFunction function, List<Expression> arguments, boolean distinct) {
        return calls.computeIfAbsent(
                new Call(function, arguments, distinct),
                _ -> context.symbols().create(function.name(), function.resultType()));
    }

    boolean isKey(Symbol column) {
        return keys.containsKey(column);
    }

    /// Remembers where a column was used, for the error if it turns out not to be grouped.
    void noteUse(Symbol column, Position position) {
        lastUses.put(column, position);
    }

    /// `expression` over the grouped rows.
    Expression rewrite(Expression expression) {
        Symbol key = keyColumns.find(expression);
        if (key != null) {
            return key;
        }
        if (expression instanceof Symbol column && sourceColumns.contains(column)) {
            throw new SkepException(
                    ErrorCode.NOT_IN_GROUP_BY,
                    lastUses.get(column),
                    "Expression not in GROUP BY key '" + column.name() + "'",
                    hasNumberKey
                            ? "A number in GROUP BY is a constant. SET hive.groupby.position.alias=true makes it a position."
                            : "Add it to GROUP BY, or put it in an aggregate such as max().");
        }
        return Expressions.mapChildren(expression, this::rewrite);
    }

    /// `GROUPING__ID`.
    Expression id() {
        return sets == null ? new Literal(PrimitiveType.BIGINT, 0L) : sets.id();
    }

    /// `grouping(arguments)`.
    Expression bits(List<Expression> arguments) {
        List<Symbol> columns = Lists.map(arguments, argument -> {
            Symbol key = keys.get(argument);
            if (key == null) {
                throw new SkepException(
                        ErrorCode.NOT_IN_GROUP_BY, "Each argument of grouping() must be a key of the GROUP BY");
            }
            return key;
        });
        return sets == null ? id() : sets.bits(columns);
    }

    Plan plan(Plan input) {
        List<AggregateCall> aggregates = new ArrayList<>();
        calls.forEach((call, output) -> aggregates.add(
                new AggregateCall(output, call.function(), call.arguments(), call.distinct(), Literal.TRUE)));
        if (sets != null) {
            return sets.plan(input, List.copyOf(keys.keySet()), aggregates);
        }
        Projection projection = new Projection(input, context.symbols());
        keys.forEach((key, column) -> projection.add(column, key));
        return new Plan.Aggregate(projection.plan(), List.copyOf(keys.values()), aggregates);
    }
}
