package dev.skep.sql.parser;

import dev.skep.core.error.Position;
import dev.skep.sql.parser.HiveQlParser.*;
import dev.skep.sql.tree.ColumnDefinition;
import dev.skep.sql.tree.Constraint;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.SqlText;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds the columns of one statement, and gathers the constraints that it meets among them.
final class ColumnBuilder {
    private final ExpressionBuilder expressions;
    private final List<Constraint> constraints = new ArrayList<>();

    ColumnBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    List<Constraint> constraints() {
        return List.copyOf(constraints);
    }

    List<ColumnDefinition> columns(@Nullable TableElementsContext rule) {
        if (rule == null) {
            return List.of();
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        for (TableElementContext element : rule.tableElement()) {
            if (element.column() != null) {
                columns.add(column(element.column()));
            } else {
                constraints.add(constraint(element.tableConstraint()));
            }
        }
        return List.copyOf(columns);
    }

    ColumnDefinition column(ColumnContext rule) {
        Identifier name = Names.identifier(rule.identifier());
        for (ColumnConstraintContext constraint : rule.columnConstraint()) {
            boolean allowsNull = constraint.NULL() != null && constraint.NOT() == null;
            if (!allowsNull) {
                constraints.add(constraint(
                        constraint.name,
                        demand(name, constraint),
                        constraint.constraintOptions(),
                        Positions.of(constraint)));
            }
        }
        return new ColumnDefinition(name, TypeBuilder.type(rule.type()), StorageBuilder.comment(rule.comment()));
    }

    /// A column in a place that takes no constraints.
    ColumnDefinition plainColumn(ColumnContext rule) {
        if (!rule.columnConstraint().isEmpty()) {
            throw SyntaxErrors.at(
                    Positions.of(rule.columnConstraint(0)),
                    "a constraint cannot stand here",
                    "Give only the name and the type.");
        }
        return column(rule);
    }

    private Constraint.Rule demand(Identifier column, ColumnConstraintContext rule) {
        if (rule.NULL() != null) {
            return new Constraint.NotNull(column);
        }
        if (rule.DEFAULT() != null) {
            return new Constraint.Default(
                    column, new SqlText(expressions.value(rule.value()), Positions.textOf(rule.value())));
        }
        if (rule.CHECK() != null) {
            return new Constraint.Check(column, text(rule.expression()));
        }
        if (rule.REFERENCES() != null) {
            return new Constraint.ForeignKey(
                    List.of(column), Names.table(rule.tableName()), Names.list(rule.identifierList()));
        }
        return rule.PRIMARY() != null
                ? new Constraint.PrimaryKey(List.of(column))
                : new Constraint.Unique(List.of(column));
    }

    Constraint constraint(TableConstraintContext rule) {
        List<Identifier> columns = Names.list(rule.columns);
        Constraint.Rule demand;
        if (rule.CHECK() != null) {
            demand = new Constraint.Check(null, text(rule.expression()));
        } else if (rule.FOREIGN() != null) {
            demand = new Constraint.ForeignKey(columns, Names.table(rule.tableName()), Names.list(rule.parentColumns));
        } else {
            demand = rule.PRIMARY() != null ? new Constraint.PrimaryKey(columns) : new Constraint.Unique(columns);
        }
        return constraint(rule.name, demand, rule.constraintOptions(), Positions.of(rule));
    }

    private SqlText text(ExpressionContext rule) {
        return new SqlText(expressions.expression(rule), Positions.textOf(rule));
    }

    private static Constraint constraint(
            @Nullable IdentifierContext name,
            Constraint.Rule demand,
            ConstraintOptionsContext options,
            Position position) {
        Boolean enabled = options.ENFORCED() != null
                ? Boolean.valueOf(options.NOT() == null)
                : choice(options.ENABLE(), options.DISABLE());
        return new Constraint(
                Names.optional(name),
                demand,
                enabled,
                choice(options.VALIDATE(), options.NOVALIDATE()),
                choice(options.RELY(), options.NORELY()),
                position);
    }

    private static @Nullable Boolean choice(@Nullable TerminalNode yes, @Nullable TerminalNode no) {
        return yes == null && no == null ? null : yes != null;
    }
}
