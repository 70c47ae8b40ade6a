package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.rule.StrictChecks;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Analyzes a query: its `WITH` clause, its body, and the order and limit after it.
final class QueryAnalyzer {
    private final Context context;

    QueryAnalyzer(Context context) {
        this.context = context;
    }

    AnalyzedQuery analyze(Query query) {
        return analyze(query, null);
    }

    /// @param sharedFrom what the query reads, if it is a branch of `FROM ... INSERT`
    AnalyzedQuery analyze(Query query, @Nullable Source sharedFrom) {
        return context.analysis().nested(query.position(), () -> {
            QueryAnalyzer inner = new QueryAnalyzer(CommonTables.declare(context, query.with()));
            AnalyzedQuery rows = inner.body(query.body(), query.order(), sharedFrom);
            Query.Limit limit = query.limit();
            if (limit == null && !query.order().orderBy().isEmpty()) {
                try {
                    StrictChecks.checkUnlimitedOrder(
                            context.analysis().environment().settings());
                } catch (SkepException e) {
                    throw e.at(query.order().orderBy().getFirst().key().position());
                }
            }
            return limit == null ? rows : rows.withPlan(new Plan.Limit(rows.plan(), limit.offset(), limit.count()));
        });
    }

    AnalyzedQuery operand(Query.Body body) {
        return body(body, Query.Order.NONE, null);
    }

    private AnalyzedQuery body(Query.Body body, Query.Order order, @Nullable Source sharedFrom) {
        return switch (body) {
            case Query.Select select -> SelectAnalyzer.analyze(context, select, order, sharedFrom);
            case Query.Values values -> Sorting.byOutputs(context, values(values), order);
            case Query.SetOperation operation ->
                Sorting.byOutputs(context, new SetOperations(context).analyze(operation), order);
            case Query.Nested nested -> Sorting.byOutputs(context, analyze(nested.query(), sharedFrom), order);
        };
    }

    private AnalyzedQuery values(Query.Values values) {
        ExpressionAnalyzer analyzer = new ExpressionAnalyzer(context, Scope.EMPTY, "VALUES");
        int width = width(values);
        List<List<Expression>> rows = Lists.map(values.rows(), row -> Lists.map(row, analyzer::analyze));
        List<Symbol> outputs = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            int index = i;
            List<Expression> column = Errors.at(
                    values.rows().getFirst().get(i).position(),
                    () -> context.typing().unify(Lists.map(rows, row -> row.get(index))));
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).set(i, column.get(row));
            }
            outputs.add(
                    context.symbols().create("col" + (i + 1), column.getFirst().type()));
        }
        return new AnalyzedQuery(new Plan.Values(outputs, rows), Lists.map(outputs, Symbol::name))
                .renamed(values.names());
    }

    /// The number of values that every row must have.
    static int width(Query.Values values) {
        int width = values.rows().getFirst().size();
        for (List<Expr> row : values.rows()) {
            if (row.size() != width) {
                throw Errors.invalid(
                        row.getFirst().position(),
                        "This row of VALUES has " + Errors.columns(row.size()) + ", but the first has " + width,
                        null);
            }
        }
        return width;
    }
}
