package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.analyzer.SelectList.Item;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.LateralView;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Analyzes one `SELECT`, together with the `ORDER BY` after it, which may use columns that it does not return.
///
/// All clauses are analyzed before the plan is built, because any of them can add an aggregate or a window.
final class SelectAnalyzer {
    private final Context context;
    private final Query.Select select;
    private final Query.Order order;
    private final Source source;
    private final List<Item> items;
    private final Map<String, Item> itemsByAlias = new HashMap<>();
    private final @Nullable Grouping grouping;
    private final Windows windows;

    private SelectAnalyzer(Context context, Query.Select select, Query.Order order, Source source) {
        this.context = context;
        this.select = select;
        this.order = order;
        this.source = source;
        this.items = new SelectList(context, source.scope()).expand(select);
        for (Item item : items) {
            if (item.aliased()) {
                itemsByAlias.putIfAbsent(item.name(), item);
            }
        }
        this.grouping = Grouping.isNeeded(context, select, order)
                ? new Grouping(context, source.scope(), select.groupBy(), items)
                : null;
        this.windows = new Windows(context, select.windows());
    }

    static AnalyzedQuery analyze(Context context, Query.Select select, Query.Order order, @Nullable Source sharedFrom) {
        FromAnalyzer from = new FromAnalyzer(context);
        Source source =
                select.from() != null ? from.analyze(select.from()) : sharedFrom != null ? sharedFrom : Source.ONE_ROW;
        for (LateralView view : select.lateralViews()) {
            source = TableFunctions.lateralView(context, source, view);
        }
        if (select.where() != null) {
            Expression condition = new ExpressionAnalyzer(context, source.scope(), "WHERE").condition(select.where());
            source = source.withPlan(new Plan.Filter(source.plan(), condition));
        }
        return new SelectAnalyzer(context, select, order, source).analyze();
    }

    private AnalyzedQuery analyze() {
        ExpressionAnalyzer analyzer = clause("SELECT").with(windows);
        if (select.transform() != null) {
            List<Expression> inputs = Lists.map(items, item -> item.analyze(analyzer));
            return finish(Transforms.analyze(context, rowsToSelectFrom(), inputs, select.transform()));
        }
        if (select.items().size() == 1
                && select.items().getFirst().value() instanceof Expr.Call call
                && TableFunctions.isCall(context, call)) {
            List<Expression> arguments = Lists.map(analyzer.arguments(call.arguments()), analyzer::grouped);
            return finish(TableFunctions.select(
                    context,
                    rowsToSelectFrom(),
                    call,
                    arguments,
                    select.items().getFirst().aliases()));
        }
        List<Assignment> assignments = new ArrayList<>(items.size());
        for (Item item : items) {
            Expression value = value(item, analyzer);
            Symbol output = context.symbols().create(item.name(), value.type());
            if (item.column() != null
                    && context.analysis().isPartitionColumn(item.column().symbol())) {
                context.analysis().notePartitionColumn(output);
            }
            assignments.add(new Assignment(output, value));
        }
        return SelectList.result(context, project(assignments), items, assignments);
    }

    /// A window's keys and arguments may name an aggregate by its alias, where grouping has taken away the column of
    /// that name.
    private Expression value(Item item, ExpressionAnalyzer analyzer) {
        try {
            return item.analyze(analyzer);
        } catch (SkepException e) {
            if (grouping == null || (e.code() != ErrorCode.NOT_IN_GROUP_BY && e.code() != ErrorCode.COLUMN_NOT_FOUND)) {
                throw e;
            }
            return item.analyze(
                    analyzer.with(new Aliases(true, name -> windows.isInsideCall() ? aliased(name, analyzer) : null)));
        }
    }

    private @Nullable Expression aliased(Identifier name, ExpressionAnalyzer analyzer) {
        return itemsByAlias.get(name.name()) instanceof Item item ? item.translate(analyzer) : null;
    }

    /// Completes a select list that makes rows of its own, so that later clauses see only those.
    private AnalyzedQuery finish(AnalyzedQuery rows) {
        return Sorting.byOutputs(context, select.distinct() ? rows.withPlan(distinct(rows.plan())) : rows, order);
    }

    private Plan project(List<Assignment> assignments) {
        List<Symbol> outputs = Lists.map(assignments, Assignment::symbol);
        Sorting.Order sorting = order.isEmpty() ? Sorting.Order.NONE : sortKeys(assignments, outputs);
        Plan plan = rowsToSelectFrom();
        if (select.distinct()) {
            plan = distinct(new Plan.Project(plan, assignments));
        } else if (sorting.keys().isEmpty()) {
            plan = new Plan.Project(plan, assignments);
        } else {
            plan = Plans.extend(plan, assignments);
        }
        return sorting.apply(context, plan, outputs);
    }

    /// The keys may use both the columns that the select list reads and those that it makes.
    private Sorting.Order sortKeys(List<Assignment> assignments, List<Symbol> outputs) {
        Map<Expression, Symbol> selected = new HashMap<>();
        for (Assignment assignment : assignments) {
            selected.putIfAbsent(assignment.value(), assignment.symbol());
        }
        ComputedColumns computed = new ComputedColumns(selected);
        Set<Symbol> returned = new HashSet<>(outputs);
        Map<String, Integer> positions = SelectList.positionsByName(items, assignments);
        ExpressionAnalyzer analyzer = clause("ORDER BY").with(windows).with(new Aliases(true, name -> {
            Integer position = SelectList.positionOf(positions, name);
            // Windows are computed before the select list is, so they need the expression and not its column.
            return position == null
                    ? null
                    : windows.isInsideCall() ? assignments.get(position).value() : outputs.get(position);
        }));
        return Sorting.keys(context, order, outputs, key -> {
            Expression value = replace(analyzer.analyze(key), computed);
            if (select.distinct() && !returned.containsAll(Expressions.symbols(value))) {
                throw new SkepException(
                        ErrorCode.COLUMN_NOT_FOUND,
                        key.position(),
                        "SELECT DISTINCT can be ordered only by what it returns",
                        "Add this key to the select list, or use GROUP BY.");
            }
            return value;
        });
    }

    private static Expression replace(Expression expression, ComputedColumns selected) {
        Symbol output = selected.find(expression);
        return output != null ? output : Expressions.mapChildren(expression, child -> replace(child, selected));
    }

    /// Grouping, `HAVING`, windows and `QUALIFY`. Call it once every other clause has been analyzed.
    private Plan rowsToSelectFrom() {
        Expression having = select.having() == null ? null : filter(clause("HAVING"), select.having());
        Expression qualify = select.qualify() == null ? null : qualify(select.qualify());
        Plan plan = grouping == null ? source.plan() : grouping.plan(source.plan());
        plan = windows.plan(having == null ? plan : new Plan.Filter(plan, having));
        return qualify == null ? plan : new Plan.Filter(plan, qualify);
    }

    private Expression qualify(Expr condition) {
        Expression filter = filter(clause("QUALIFY").with(windows), condition);
        if (windows.isEmpty()) {
            throw Errors.invalid(
                    condition.position(), "QUALIFY needs a window function", "Use WHERE or HAVING for other filters.");
        }
        return filter;
    }

    /// A name that is both a column and an alias means the column, unless grouping has taken the column away.
    private Expression filter(ExpressionAnalyzer analyzer, Expr condition) {
        if (condition instanceof Expr.And and) {
            return Expressions.and(Lists.map(and.terms(), term -> filter(analyzer, term)));
        }
        Function<Identifier, @Nullable Expression> aliases = name -> aliased(name, analyzer);
        try {
            return analyzer.with(new Aliases(false, aliases)).condition(condition);
        } catch (SkepException e) {
            if (e.code() != ErrorCode.NOT_IN_GROUP_BY && e.code() != ErrorCode.AMBIGUOUS_COLUMN) {
                throw e;
            }
            return analyzer.with(new Aliases(true, aliases)).condition(condition);
        }
    }

    private ExpressionAnalyzer clause(String name) {
        return new ExpressionAnalyzer(context, source.scope(), name).with(grouping);
    }

    static Plan distinct(Plan plan) {
        return new Plan.Aggregate(plan, plan.outputs(), List.of());
    }
}
