package dev.skep.functions.math;

import static dev.skep.core.type.PrimitiveType.*;

import dev.skep.core.Environment;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.Argument;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.Overflow;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.time.PeriodStart;
import java.math.RoundingMode;
import java.util.List;

/// Chooses the types of the functions that drop digits.
@Declare(
        name = "round",
        usage = "round(x[, digits])",
        doc = "Rounds to `digits` places after the point, or before it if negative. Halves go away from zero.")
@Example(sql = "round(2.45, 1)", result = "2.5")
@Example(sql = "round(1250, -2)", result = "1300")
@Declare(name = "bround", usage = "bround(x[, digits])", doc = "As `round`, but halves go to the even neighbour.")
@Example(sql = "bround(2.45, 1)", result = "2.4")
@Declare(name = "floor", usage = "floor(x)", doc = "The greatest integer that is at most `x`.")
@Example(sql = "floor(-1.5)", result = "-2")
@Declare(
        name = {"ceil", "ceiling"},
        usage = "ceil(x)",
        doc = "The least integer that is at least `x`.")
@Example(sql = "ceil(1.1)", result = "2")
@Declare(
        name = "trunc",
        usage = "trunc(x[, digits]) | trunc(date, unit)",
        doc =
                "A number cut off after `digits` places. Or, as a string, the first day of a date's `MONTH` (`MON`, `MM`), `QUARTER` (`Q`) or `YEAR` (`YYYY`, `YY`).")
@Example(sql = "trunc(-2.79, 1)", result = "-2.7")
@Example(sql = "trunc('2024-05-17', 'Q')", result = "2024-04-01")
public final class Rounding implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        RoundingMode mode = modeOf(call.name());
        boolean toWhole = mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING;
        call.requireArity(1, toWhole ? 1 : 2);
        if (mode == RoundingMode.DOWN && call.arity() == 2 && isDateAndUnit(call.type(0), call.type(1))) {
            return call.bound(STRING, DATE, STRING);
        }
        Type type = Coercions.numericType(call.type(0)).orElseThrow(() -> call.wrongArguments("It takes a number."));
        if (call.arity() == 2 && !Types.isInteger(call.type(1)) && call.type(1) != VOID) {
            throw call.wrongArguments("The number of digits must be an integer.");
        }
        Type result =
                type instanceof DecimalType decimal ? decimalResult(decimal, mode, call) : toWhole ? BIGINT : type;
        boolean canGrow = call.arity() == 2 && Types.isInteger(type)
                || result instanceof DecimalType decimal && decimal.precision() == DecimalType.MAX_PRECISION;
        return call.bound(result, List.of(type, BIGINT).subList(0, call.arity()))
                .failingIf(canGrow && Overflow.fails(call.environment()));
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        return function.resultType() == STRING ? new PeriodStart() : new Rounder(function, modeOf(function.name()));
    }

    private static boolean isDateAndUnit(Type first, Type second) {
        return Types.isText(second) && (Coercions.isDateOrTime(first) || Types.isText(first) || first == VOID)
                || second == VOID && (Coercions.isDateOrTime(first) || Types.isText(first));
    }

    private static DecimalType decimalResult(DecimalType type, RoundingMode mode, CallSite call) {
        Argument digits = call.arity() == 2 ? call.argument(1) : Argument.constant(INT, 0L);
        long kept = !digits.isConstant() ? type.scale() : digits.value() instanceof Long constant ? constant : 0;
        int scale = Math.clamp(kept, 0, mode == RoundingMode.DOWN ? type.scale() : DecimalType.MAX_PRECISION);
        boolean carries = switch (mode) {
            case DOWN -> false;
            case FLOOR, CEILING -> true;
            default -> kept < type.scale() || !digits.isConstant();
        };
        int precision = type.precision() - type.scale() + scale + (carries ? 1 : 0);
        return new DecimalType(Math.clamp(precision, 1, DecimalType.MAX_PRECISION), scale);
    }

    private static RoundingMode modeOf(String name) {
        return switch (name) {
            case "round" -> RoundingMode.HALF_UP;
            case "bround" -> RoundingMode.HALF_EVEN;
            case "floor" -> RoundingMode.FLOOR;
            case "ceil" -> RoundingMode.CEILING;
            default -> RoundingMode.DOWN;
        };
    }
}
