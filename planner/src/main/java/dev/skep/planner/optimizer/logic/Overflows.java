package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.LongRange;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Proves from the exact ranges of stored columns that arithmetic cannot overflow for any row.
final class Overflows {
    private final Function<Symbol, @Nullable LongRange> ranges;

    Overflows(Function<Symbol, @Nullable LongRange> ranges) {
        this.ranges = ranges;
    }

    boolean cannotFail(Expression expression) {
        return Safety.failsItself(expression)
                ? expression instanceof Call && Double.isFinite(magnitude(expression))
                : Lists.all(Expressions.children(expression), this::cannotFail);
    }

    /// A bound on the absolute value; not finite if there is none, or if some step might overflow.
    private double magnitude(Expression expression) {
        return switch (expression) {
            case Literal(Type _, Number number) -> Math.abs(number.doubleValue());
            case Symbol column
            when Types.isNumeric(column.type()) && ranges.apply(column) instanceof LongRange range ->
                Math.max(Math.abs((double) range.min()), Math.abs((double) range.max()))
                        / Math.pow(10, column.type() instanceof DecimalType decimal ? decimal.scale() : 0);
            case Cast cast when CastUnwrapper.isLossless(cast) -> magnitude(cast.operand());
            case Call call -> {
                double magnitude = ofResult(call.function().name(), call.arguments());
                // Half, to allow for rounding here and in the operation.
                yield magnitude < largest(call.type()) / 2 ? magnitude : Double.POSITIVE_INFINITY;
            }
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private double ofResult(String function, List<Expression> arguments) {
        return switch (function) {
            case "+", "-" -> magnitude(arguments.getFirst()) + magnitude(arguments.getLast());
            case "*" -> magnitude(arguments.getFirst()) * magnitude(arguments.getLast());
            case "negative", "abs" -> magnitude(arguments.getFirst());
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private static double largest(Type type) {
        return Types.isInteger(type) || type instanceof DecimalType
                ? CastUnwrapper.largest(type).doubleValue()
                : 0;
    }
}
