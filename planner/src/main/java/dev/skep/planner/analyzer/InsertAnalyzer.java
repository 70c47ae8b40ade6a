package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Analyzes the rows of an `INSERT`: which value goes to which column, and as what type.
final class InsertAnalyzer {
    private final Context context;
    private final Destination.IntoTable destination;
    private final Table table;
    private final Constraints constraints;
    private final Map<String, Literal> staticPartition;
    /// The columns that the query's values go to, in the query's order.
    private final List<TableColumn> supplied;

    private InsertAnalyzer(Context context, Destination.IntoTable destination) {
        this.context = context;
        this.destination = destination;
        this.table = context.analysis().table(destination.table(), context.database());
        if (table.view() != null) {
            throw new SkepException(
                    ErrorCode.WRITE_TO_VIEW,
                    destination.table().position(),
                    "A view cannot be used as target table for LOAD or INSERT: " + table.qualifiedName(),
                    "Insert into the table that it reads.");
        }
        this.constraints =
                new Constraints(context.analysis(), table, destination.table().position());
        this.staticPartition = new TargetPartition(context, table).staticValues(destination);
        this.supplied = suppliedColumns();
    }

    static List<InsertRows> analyze(Analysis analysis, DataStatement.Insert insert) {
        Context context = CommonTables.declare(Context.of(analysis), insert.with());
        Source from = insert.from() == null ? null : new FromAnalyzer(context).analyze(insert.from());
        int sharedId = context.symbols().nextId();
        return Lists.map(insert.branches(), branch -> {
            Source source =
                    from == null || insert.branches().size() == 1 ? from : from.shared(sharedId, context.symbols());
            return switch (branch.destination()) {
                case Destination.IntoTable table -> new InsertAnalyzer(context, table).rows(branch.query(), source);
                case Destination.IntoDirectory _ ->
                    new InsertRows(null, new QueryAnalyzer(context).analyze(branch.query(), source), Map.of());
            };
        });
    }

    private List<TableColumn> suppliedColumns() {
        List<TableColumn> dynamic =
                Lists.filter(table.partitionKeys(), key -> !staticPartition.containsKey(key.name()));
        List<TableColumn> open = Lists.concat(table.columns(), dynamic);
        if (destination.columns().isEmpty()) {
            return open;
        }
        Errors.requireDistinct(destination.columns());
        Map<String, TableColumn> byName = new HashMap<>();
        open.forEach(column -> byName.put(column.name(), column));
        return Lists.map(destination.columns(), name -> {
            TableColumn column = byName.get(name.name());
            if (column == null) {
                throw new SkepException(
                        ErrorCode.COLUMN_NOT_FOUND,
                        name.position(),
                        "'" + name + "' is not among the columns that this INSERT can fill in " + table.qualifiedName(),
                        staticPartition.containsKey(name.name())
                                ? "The PARTITION clause already gives its value."
                                : Errors.columnHint(name.text(), Lists.map(open, TableColumn::name)));
            }
            return column;
        });
    }

    private InsertRows rows(Query query, @Nullable Source from) {
        boolean bareValues = query.with().isEmpty() && query.order().isEmpty() && query.limit() == null;
        Plan plan = bareValues && query.body() instanceof Query.Values values
                ? values(values)
                : new QueryAnalyzer(context).analyze(query, from).plan();
        List<Symbol> columns = plan.outputs();
        requireWidth(columns.size());
        Map<String, Expression> given = new HashMap<>(staticPartition);
        for (int i = 0; i < columns.size(); i++) {
            given.put(supplied.get(i).name(), store(columns.get(i), supplied.get(i), query.position()));
        }
        List<TableColumn> all = table.allColumns();
        List<String> names = Lists.map(all, TableColumn::name);
        List<Expression> values = Lists.map(
                all,
                column -> given.containsKey(column.name()) ? given.get(column.name()) : constraints.defaultOf(column));
        Plan rows = constraints.enforce(Projection.of(plan, names, values, context.symbols()));
        return new InsertRows(table, new AnalyzedQuery(rows, names), staticPartition);
    }

    /// Each value goes straight to its column's type, so that one row's types cannot change another's values.
    private Plan values(Query.Values values) {
        requireWidth(QueryAnalyzer.width(values));
        ExpressionAnalyzer analyzer = new ExpressionAnalyzer(context, Scope.EMPTY, "VALUES");
        List<List<Expression>> rows = Lists.map(values.rows(), row -> {
            List<Expression> stored = new ArrayList<>(row.size());
            for (int i = 0; i < row.size(); i++) {
                Expr value = row.get(i);
                stored.add(
                        value instanceof Expr.Default
                                ? constraints.defaultOf(supplied.get(i))
                                : store(analyzer.analyze(value), supplied.get(i), value.position()));
            }
            return stored;
        });
        return new Plan.Values(
                Lists.map(supplied, column -> context.symbols().create(column.name(), column.type())), rows);
    }

    private Expression store(Expression value, TableColumn column, Position position) {
        return Errors.at(position, () -> context.typing().store(value, column.type(), column.name()));
    }

    private void requireWidth(int width) {
        if (width != supplied.size()) {
            throw new SkepException(
                    ErrorCode.INSERT_COLUMN_COUNT,
                    destination.table().position(),
                    "Cannot insert into " + table.name() + ": it needs " + Errors.columns(supplied.size())
                            + ", but the query has " + width,
                    "In order, they are " + Errors.list(Lists.map(supplied, TableColumn::name)));
        }
    }
}
