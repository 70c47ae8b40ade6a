package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Applies a table's `DEFAULT`, `NOT NULL` and `CHECK` constraints to the rows that are written to it.
final class Constraints {
    private final Analysis analysis;
    private final Table table;
    private final Position position;
    private final List<Constraint> enabled;
    private final Map<String, Expression> defaults = new HashMap<>();

    /// @param position where errors in the constraints' own text are reported
    Constraints(Analysis analysis, Table table, Position position) {
        this.analysis = analysis;
        this.table = table;
        this.position = position;
        this.enabled = Lists.filter(table.constraints(), Constraint::enabled);
    }

    Expression defaultOf(TableColumn column) {
        return defaults.computeIfAbsent(column.name(), _ -> {
            for (Constraint constraint : enabled) {
                if (constraint.kind() == Constraint.Kind.DEFAULT
                        && constraint.columns().contains(column.name())) {
                    return Errors.within(
                            "default of " + column.name(),
                            position,
                            () -> analysis.typing()
                                    .store(over(List.of()).analyze(parse(constraint)), column.type(), column.name()));
                }
            }
            return new Literal(column.type(), null);
        });
    }

    /// The checks guard the first column rather than filter the rows, because the optimizer may move a filter to
    /// where it would see rows that are never written.
    ///
    /// @param rows whose symbols have the names of the table's columns
    Plan enforce(Plan rows) {
        List<Symbol> columns = rows.outputs();
        List<Expression> checks = new ArrayList<>();
        for (Constraint constraint : enabled) {
            if (constraint.kind() == Constraint.Kind.NOT_NULL) {
                for (String name : constraint.columns()) {
                    Symbol column = columns.get(TableColumn.indexOf(table.allColumns(), name));
                    checks.add(require(
                            new Expression.Not(new Expression.IsNull(column)),
                            "NULL cannot be stored in the NOT NULL column " + name + " of " + table.qualifiedName()));
                }
            } else if (constraint.kind() == Constraint.Kind.CHECK) {
                Expression test = Errors.within(
                        "constraint " + constraint.name(),
                        position,
                        () -> over(columns).condition(parse(constraint)));
                checks.add(require(
                        new Expression.Coalesce(List.of(test, Literal.TRUE)),
                        "A row violates CHECK (" + constraint.expression() + ") of " + table.qualifiedName()));
            }
        }
        if (checks.isEmpty() || !analysis.setting(QuerySettings.ENFORCE_NOT_NULL)) {
            return rows;
        }
        List<Expression> values = new ArrayList<>(columns);
        Symbol first = columns.getFirst();
        values.set(
                0,
                new Expression.Case(List.of(Expressions.and(checks)), List.of(first), new Literal(first.type(), null)));
        return Projection.of(rows, Lists.map(columns, Symbol::name), values, analysis.symbols());
    }

    private Expression require(Expression test, String problem) {
        return analysis.typing().call("$require", List.of(test, Literals.string(problem)));
    }

    private ExpressionAnalyzer over(List<Symbol> columns) {
        return ExpressionAnalyzer.standalone(analysis, columns);
    }

    private static Expr parse(Constraint constraint) {
        return SqlParser.expression(Objects.requireNonNull(constraint.expression()));
    }
}
