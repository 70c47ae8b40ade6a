package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.SortItem;
import java.util.List;
import java.util.function.Function;

/// Analyzes `ORDER BY`, `SORT BY`, `DISTRIBUTE BY` and `CLUSTER BY`.
///
/// The last three describe what each of Hive's reducers gets. The plan gives what one reducer would: all rows,
/// in the order of `SORT BY`, or else with equal `DISTRIBUTE BY` keys next to each other.
final class Sorting {
    /// One level of an order, before its value has a column.
    record Key(Expression value, boolean descending, boolean nullsFirst) {
        static Key of(Context context, SortItem item, Expression value) {
            boolean nullsFirst = item.nullsFirst() != null
                    ? item.nullsFirst()
                    : item.descending() == context.setting(QuerySettings.NULLS_LAST);
            return new Key(value, item.descending(), nullsFirst);
        }

        SortKey in(Projection projection) {
            return new SortKey(projection.column("sort_key", value), descending, nullsFirst);
        }
    }

    /// @param distribution the values of `DISTRIBUTE BY`
    record Order(List<Key> keys, List<Expression> distribution) {
        static final Order NONE = new Order(List.of(), List.of());

        /// The columns `outputs` of `input`, in this order.
        Plan apply(Context context, Plan input, List<Symbol> outputs) {
            Plan sorted = sort(input, keys, outputs, context.symbols());
            context.analysis().distributions().note(sorted, distribution);
            return sorted;
        }
    }

    private Sorting() {}

    /// Orders a query by keys that can use only the columns it returns.
    static AnalyzedQuery byOutputs(Context context, AnalyzedQuery query, Query.Order order) {
        if (order.isEmpty()) {
            return query;
        }
        List<Symbol> outputs = query.plan().outputs();
        ExpressionAnalyzer analyzer =
                new ExpressionAnalyzer(context, Scope.of(null, query.names(), outputs), "ORDER BY");
        return query.withPlan(keys(context, order, outputs, analyzer::analyze).apply(context, query.plan(), outputs));
    }

    static Order keys(Context context, Query.Order order, List<Symbol> outputs, Function<Expr, Expression> analyzer) {
        if (!order.orderBy().isEmpty() && !order.sortBy().isEmpty()) {
            throw Errors.invalid(
                    order.sortBy().getFirst().key().position(),
                    "ORDER BY cannot be combined with SORT BY or CLUSTER BY",
                    "ORDER BY alone sorts the whole result.");
        }
        List<Expression> distribution = Lists.map(order.distributeBy(), analyzer);
        List<SortItem> items = order.orderBy().isEmpty() ? order.sortBy() : order.orderBy();
        if (items.isEmpty()) {
            return new Order(Lists.map(distribution, key -> new Key(key, false, true)), distribution);
        }
        boolean positions =
                context.setting(QuerySettings.ORDER_BY_POSITION) || context.setting(QuerySettings.ANY_POSITION);
        List<Key> keys = Lists.map(items, item -> {
            int index = positions ? SelectList.indexOf(item.key(), outputs.size(), ErrorCode.ORDER_BY_POSITION) : -1;
            return Key.of(context, item, index >= 0 ? outputs.get(index) : analyzer.apply(item.key()));
        });
        return new Order(keys, order.orderBy().isEmpty() ? distribution : List.of());
    }

    /// The columns `outputs` of `input`, in the order of `keys`.
    static Plan sort(Plan input, List<Key> keys, List<Symbol> outputs, SymbolAllocator symbols) {

        if (keys.isEmpty()) {
            return Plans.select(input, outputs);
        }
        Projection projection = new Projection(input, symbols);
        List<SortKey> sortKeys = Lists.map(keys, key -> key.in(projection));
        return Plans.select(new Plan.Sort(projection.plan(), sortKeys), outputs);
    }
}
