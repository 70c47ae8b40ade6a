package dev.skep.engine.scan;

import dev.skep.core.Lists;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.skipping.Wanted;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Keeps of a scan's filter the parts that a file's statistics and Bloom filters can answer.
record WantedValues(Plan.Scan scan) {
    Wanted of(Expression condition) {
        return switch (condition) {
            case And(List<Expression> terms) -> {
                List<Wanted> known = Lists.filter(Lists.map(terms, this::of), term -> !term.equals(Wanted.ANYTHING));
                yield new Wanted.AllOf(known);
            }
            case Or(List<Expression> terms) -> {
                List<Wanted> choices = Lists.map(terms, this::of);
                yield choices.contains(Wanted.ANYTHING) ? Wanted.ANYTHING : new Wanted.AnyOf(choices);
            }
            case IsNull(Symbol column) when isPrimitive(column) -> new Wanted.Null(field(column));
            case Not(IsNull(Symbol column)) when isPrimitive(column) -> new Wanted.NotNull(field(column));
            case In(Symbol column, List<Expression> candidates) when isPrimitive(column) -> oneOf(column, candidates);
            case Comparison(var operator, Symbol column, Literal value) -> compared(column, operator, value);
            case Comparison(var operator, Literal value, Symbol column) -> compared(column, operator.flipped(), value);
            default -> Wanted.ANYTHING;
        };
    }

    private Wanted oneOf(Symbol column, List<Expression> candidates) {
        VectorBuilder values = VectorBuilder.of(column.type());
        for (Expression candidate : candidates) {
            if (!(candidate instanceof Literal literal && literal.type().equals(column.type()))) {
                return Wanted.ANYTHING;
            }
            if (literal.value() != null) {
                Values.append(column.type(), values, literal.value());
            }
        }
        return new Wanted.OneOf(field(column), values.build());
    }

    private Wanted compared(Symbol column, Expression.Operator operator, Literal literal) {
        if (literal.value() == null || !isPrimitive(column) || !literal.type().equals(column.type())) {
            return Wanted.ANYTHING;
        }
        FlatVector value = Values.vectorOf(column.type(), literal.value());
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> new Wanted.OneOf(field(column), value);
            case LESS, LESS_OR_EQUAL -> new Wanted.AtMost(field(column), value);
            case GREATER, GREATER_OR_EQUAL -> new Wanted.AtLeast(field(column), value);
            case NOT_EQUAL -> new Wanted.NotNull(field(column));
        };
    }

    private static boolean isPrimitive(Symbol column) {
        return !Types.isNested(column.type());
    }

    private int field(Symbol column) {
        return scan.fields().get(scan.outputs().indexOf(column));
    }
}
