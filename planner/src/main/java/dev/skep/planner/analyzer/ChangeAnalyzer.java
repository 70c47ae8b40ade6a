package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.DataStatement.MergeAction;
import dev.skep.sql.tree.DataStatement.SetColumn;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.layout.VirtualColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Analyzes `UPDATE`, `DELETE` and `MERGE`. Each finds its rows once, in a shared plan that all its writes read.
final class ChangeAnalyzer {
    private static final int NO_ACTION = -1;

    private final Context context;
    private final Table table;
    private final Position position;
    private final String alias;
    private final Source target;
    private final Constraints constraints;
    private final Map<String, TableColumn> columnsByName = new HashMap<>();

    ChangeAnalyzer(Analysis analysis, TableName name, @Nullable Identifier alias) {
        this.context = Context.of(analysis);
        this.table = analysis.tableToRead(name, context.database());
        this.position = name.position();
        this.alias = (alias == null ? name.table() : alias).name();
        checkTable();
        this.target = new FromAnalyzer(context).scan(table, this.alias);
        this.constraints = new Constraints(analysis, table, position);
        table.allColumns().forEach(column -> columnsByName.put(column.name().toLowerCase(Locale.ROOT), column));
    }

    private void checkTable() {
        if (table.view() != null) {
            throw new SkepException(
                    ErrorCode.WRITE_TO_VIEW,
                    position,
                    "A view cannot be the target of UPDATE, DELETE or MERGE: " + table.qualifiedName(),
                    "Change the table that it reads.");
        }
    }

    /// Names the statement that converts the table.
    private void requireRowIds() {
        Acidity acidity = Acidity.of(table);
        if (acidity == Acidity.FULL) {
            return;
        }
        String name = table.qualifiedName();
        String hint;
        if (!table.storage().format().serde().endsWith(".OrcSerde")) {
            hint = "Only ORC rows can be changed. Copy them: CREATE TRANSACTIONAL TABLE " + name
                    + "_acid STORED AS ORC AS SELECT * FROM " + name;
        } else if (acidity == Acidity.INSERT_ONLY) {
            hint = "Convert it in place: ALTER TABLE " + name
                    + " SET TBLPROPERTIES ('transactional_properties'='default')";
        } else {
            hint = "Convert it in place: ALTER TABLE " + name + " SET TBLPROPERTIES ("
                    + (table.type() == TableType.EXTERNAL_TABLE ? "'EXTERNAL'='FALSE', " : "")
                    + "'transactional'='true')";
        }
        throw acidity == Acidity.INSERT_ONLY
                ? new SkepException(
                        ErrorCode.INSERT_ONLY,
                        position,
                        "Attempt to do update or delete on table " + name + " that is insert-only transactional",
                        hint)
                : new SkepException(
                        ErrorCode.NOT_TRANSACTIONAL,
                        position,
                        "Attempt to do update or delete on table " + name + " that is not transactional",
                        hint);
    }

    RowChanges delete(DataStatement.Delete delete) {
        requireRowIds();
        return new RowChanges(table, matched(where(delete.where()), Literal.TRUE), null, null);
    }

    RowChanges update(DataStatement.Update update) {
        requireRowIds();
        Source rows = where(update.where());
        int id = context.symbols().nextId();
        return new RowChanges(
                table,
                matched(rows.shared(id, context.symbols()), Literal.TRUE),
                null,
                updated(rows.shared(id, context.symbols()), update.assignments()));
    }

    private Source where(@Nullable Expr condition) {
        return condition == null
                ? target
                : target.withPlan(once(new Plan.Filter(
                        target.plan(), new ExpressionAnalyzer(context, target.scope(), "WHERE").condition(condition))));
    }

    RowChanges merge(DataStatement.Merge merge) {
        List<MergeAction> actions = merge.actions();
        boolean inserts = Lists.any(actions, DataStatement.MergeInsert.class::isInstance);
        boolean changes = !Lists.all(actions, DataStatement.MergeInsert.class::isInstance);
        if (changes || Acidity.of(table) == Acidity.NONE) {
            requireRowIds();
        }
        checkReachable(actions);
        Source rows = withAction(
                join(merge, !inserts ? JoinKind.INNER : changes ? JoinKind.LEFT : JoinKind.ANTI),
                actions,
                inserts && changes);
        int id = context.symbols().nextId();
        List<Plan> inserted = new ArrayList<>();
        List<Plan> updated = new ArrayList<>();
        List<Integer> deleting = new ArrayList<>();
        for (int i = 0; i < actions.size(); i++) {
            switch (actions.get(i)) {
                case DataStatement.MergeInsert insert ->
                    inserted.add(inserted(taking(rows.shared(id, context.symbols()), i), insert));
                case DataStatement.MergeUpdate update -> {
                    updated.add(updated(taking(rows.shared(id, context.symbols()), i), update.assignments()));
                    deleting.add(i);
                }
                case DataStatement.MergeDelete _ -> deleting.add(i);
            }
        }
        Plan matched = null;
        if (changes) {
            Source all = rows.shared(id, context.symbols());
            Source found = inserts ? all.withPlan(new Plan.Filter(all.plan(), isMatched(all))) : all;
            matched = matched(found, new Expression.In(actionOf(all), Lists.map(deleting, ChangeAnalyzer::number)));
        }
        return new RowChanges(table, matched, together(inserted), together(updated));
    }

    private void checkReachable(List<MergeAction> actions) {
        Set<Boolean> exhausted = new HashSet<>();
        for (MergeAction action : actions) {
            boolean unmatched = action instanceof DataStatement.MergeInsert;
            if (exhausted.contains(unmatched)) {
                throw Errors.invalid(
                        position,
                        "A WHEN " + (unmatched ? "NOT " : "") + "MATCHED clause follows one that takes every row",
                        "Give the earlier one a condition: WHEN ... AND condition THEN.");
            }
            if (action.condition() == null) {
                exhausted.add(unmatched);
            }
        }
    }

    private Source join(DataStatement.Merge merge, JoinKind kind) {
        Source source = new FromAnalyzer(context).analyze(merge.source());
        if (source.scope().hasTable(alias)) {
            throw new SkepException(
                    ErrorCode.AMBIGUOUS_TABLE,
                    merge.source().position(),
                    "Ambiguous table alias '" + alias + "'",
                    "The table and the source have the same name. Give one of them an alias.");
        }
        Scope both = target.scope().plus(source.scope());
        Expression on = new ExpressionAnalyzer(context, both, "ON").condition(merge.on());
        return new Source(
                new Plan.Join(kind, source.plan(), target.plan(), on),
                kind.returnsRightColumns() ? both : source.scope());
    }

    /// Adds a last column: the position of the first clause that takes the row. A matched row that none takes still
    /// counts in the cardinality check, as in Hive.
    private Source withAction(Source joined, List<MergeAction> actions, boolean mixed) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> numbers = new ArrayList<>();
        for (MergeAction action : actions) {
            boolean unmatched = action instanceof DataStatement.MergeInsert;
            List<Expression> terms = new ArrayList<>();
            if (mixed) {
                terms.add(unmatched ? new Expression.Not(isMatched(joined)) : isMatched(joined));
            }
            if (action.condition() instanceof Expr condition) {
                Expression test = unmatched
                        ? overSource(joined, "WHEN").condition(condition)
                        : new ExpressionAnalyzer(context, joined.scope(), "WHEN").condition(condition);
                // As a CASE, so that a test which can fail sees only the rows of its own clause.
                terms = List.of(terms.isEmpty() ? test : new Expression.Case(terms, List.of(test), Literal.FALSE));
            }
            conditions.add(Expressions.and(terms));
            numbers.add(number(numbers.size()));
        }
        Assignment action = new Assignment(
                context.symbols().create("action", PrimitiveType.INT),
                new Expression.Case(conditions, numbers, number(NO_ACTION)));
        return joined.withPlan(once(Plans.extend(joined.plan(), List.of(action))));
    }

    /// Where no row of the table is matched, a bare name means the source's column. The table's are NULL.
    private ExpressionAnalyzer overSource(Source rows, String clause) {
        List<Scope.Column> columns = Lists.map(
                rows.scope().columns(),
                column -> alias.equals(column.table()) ? column.with(Scope.Reach.QUALIFIED) : column);
        return new ExpressionAnalyzer(context, new Scope(columns), clause);
    }

    private Expression isMatched(Source rows) {
        return new Expression.Not(new Expression.IsNull(
                own(rows, VirtualColumn.PARTITION_NAME.field().name())));
    }

    private static Symbol actionOf(Source rows) {
        return rows.plan().outputs().getLast();
    }

    private static Source taking(Source rows, int action) {
        return rows.withPlan(new Plan.Filter(
                rows.plan(), new Expression.Comparison(Expression.Operator.EQUAL, actionOf(rows), number(action))));
    }

    private static Expression number(int value) {
        return new Literal(PrimitiveType.INT, (long) value);
    }

    private Plan matched(Source rows, Expression deleted) {
        List<Expression> values = List.of(
                own(rows, VirtualColumn.PARTITION_NAME.field().name()),
                own(rows, VirtualColumn.ROW_ID.field().name()),
                deleted);
        return Projection.of(rows.plan(), List.of("partition", "row__id", "deleted"), values, context.symbols());
    }

    private Plan updated(Source rows, List<SetColumn> assignments) {
        Errors.requireDistinct(Lists.map(assignments, SetColumn::column));
        ExpressionAnalyzer analyzer = new ExpressionAnalyzer(context, rows.scope(), "SET");
        Map<String, Expression> given = new HashMap<>();
        for (SetColumn assignment : assignments) {
            TableColumn column = updatable(assignment.column());
            given.put(column.name(), stored(assignment.value(), column, analyzer));
        }
        return rowsOf(
                rows, column -> given.containsKey(column.name()) ? given.get(column.name()) : own(rows, column.name()));
    }

    private TableColumn updatable(Identifier name) {
        TableColumn column = column(name);
        String hint = "INSERT the rows with their new values, and DELETE the old ones.";
        if (table.partitionKeys().contains(column)) {
            throw new SkepException(
                    ErrorCode.UPDATE_OF_PARTITION_KEY,
                    name.position(),
                    "Updating values of partition columns is not supported. Column " + column.name(),
                    hint);
        }
        if (Lists.any(table.storage().bucketing().columns(), column.name()::equalsIgnoreCase)) {
            throw new SkepException(
                    ErrorCode.UPDATE_OF_BUCKET_KEY,
                    name.position(),
                    "Updating values of bucketing columns is not supported. Column " + column.name(),
                    hint);
        }
        return column;
    }

    private Plan inserted(Source rows, DataStatement.MergeInsert insert) {
        Errors.requireDistinct(insert.columns());
        List<TableColumn> supplied =
                insert.columns().isEmpty() ? table.allColumns() : Lists.map(insert.columns(), this::column);
        if (supplied.size() != insert.values().size()) {
            throw new SkepException(
                    ErrorCode.INSERT_COLUMN_COUNT,
                    insert.values().getFirst().position(),
                    "Cannot insert into " + table.name() + ": it needs " + Errors.columns(supplied.size())
                            + ", but VALUES has " + insert.values().size(),
                    "In order, they are " + Errors.list(Lists.map(supplied, TableColumn::name)));
        }
        Map<String, Expr> given = new HashMap<>();
        for (int i = 0; i < supplied.size(); i++) {
            given.put(supplied.get(i).name(), insert.values().get(i));
        }
        ExpressionAnalyzer analyzer = overSource(rows, "VALUES");
        return rowsOf(
                rows,
                column -> given.get(column.name()) instanceof Expr value
                        ? stored(value, column, analyzer)
                        : constraints.defaultOf(column));
    }

    private Expression stored(Expr value, TableColumn column, ExpressionAnalyzer analyzer) {
        return value instanceof Expr.Default
                ? constraints.defaultOf(column)
                : Errors.at(
                        value.position(),
                        () -> context.typing().store(analyzer.analyze(value), column.type(), column.name()));
    }

    private Plan rowsOf(Source rows, Function<TableColumn, Expression> value) {
        List<TableColumn> all = table.allColumns();
        return once(constraints.enforce(Projection.of(
                rows.plan(), Lists.map(all, TableColumn::name), Lists.map(all, value), context.symbols())));
    }

    private @Nullable Plan together(List<Plan> branches) {
        if (branches.size() < 2) {
            return branches.isEmpty() ? null : branches.getFirst();
        }
        return new Plan.Union(branches, Lists.map(branches.getFirst().outputs(), context.symbols()::copy));
    }

    private TableColumn column(Identifier name) {
        TableColumn column = columnsByName.get(name.name());
        if (column == null) {
            throw new SkepException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    name.position(),
                    table.qualifiedName() + " has no column '" + name + "'",
                    Errors.columnHint(name.text(), Lists.map(table.allColumns(), TableColumn::name)));
        }
        return column;
    }

    /// A column of the table that is being changed.
    private Symbol own(Source rows, String name) {
        return rows.scope().matches(alias, name).getFirst().symbol();
    }

    private Plan once(Plan plan) {
        return context.analysis().randomCalls().computeOnce(plan, context.symbols());
    }
}
