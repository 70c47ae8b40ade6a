package dev.skep.planner.optimizer.logic;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.LongRange;
import dev.skep.functions.BoundFunction;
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
        return !Expressions.contains(
                expression, part -> Safety.failsItself(part) && !(part instanceof Call call && fits(call)));
    }

    private boolean fits(Call call) {
        double largest = call.type() instanceof DecimalType decimal
                ? Math.pow(10, decimal.precision() - decimal.scale())
                : Types.isInteger(call.type())
                        ? CastUnwrapper.largest(call.type()).doubleValue()
                        : 0;
        // Half, to allow for rounding here and in the operation.
        return magnitude(call) < largest / 2;
    }

    /// A bound on the absolute value.
    private double magnitude(Expression expression) {
        return switch (expression) {
            case Literal(Type _, Number number) -> Math.abs(number.doubleValue());
            case Symbol column
            when Types.isNumeric(column.type()) && ranges.apply(column) instanceof LongRange range ->
                Math.max(Math.abs((double) range.min()), Math.abs((double) range.max()))
                        / Math.pow(10, column.type() instanceof DecimalType decimal ? decimal.scale() : 0);
            case Cast cast when CastUnwrapper.isLossless(cast) -> magnitude(cast.operand());
            case Call(BoundFunction function, List<Expression> arguments)
            when Types.isNumeric(function.resultType()) ->
                switch (function.name()) {
                    case "+", "-" -> magnitude(arguments.getFirst()) + magnitude(arguments.getLast());
                    case "*" -> magnitude(arguments.getFirst()) * magnitude(arguments.getLast());
                    case "negative", "abs" -> magnitude(arguments.getFirst());
                    default -> Double.POSITIVE_INFINITY;
                };
            default -> Double.POSITIVE_INFINITY;
        };
    }
}
