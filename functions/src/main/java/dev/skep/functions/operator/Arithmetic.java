package dev.skep.functions.operator;

import dev.skep.core.Environment;
import dev.skep.core.settings.Setting;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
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
import java.math.BigDecimal;
import java.util.List;

/// Chooses the types of arithmetic, and the kernel for them.
@Declare(
        name = "+",
        usage = "a + b",
        doc = "Adds numbers or intervals, an interval to a date or timestamp, or days to a date.")
@Example(sql = "1 + 2.5", result = "3.5")
@Example(sql = "DATE '2024-01-31' + INTERVAL '1' MONTH", result = "2024-02-29")
@Declare(
        name = "-",
        usage = "a - b",
        doc =
                "Subtracts numbers or intervals, an interval from a date or timestamp, or days from a date. Two dates or timestamps give an interval.")
@Example(sql = "DATE '2024-03-01' - DATE '2024-02-28'", result = "2 00:00:00.000000000")
@Declare(name = "*", usage = "a * b", doc = "Multiplies numbers.")
@Example(sql = "1.5 * 1.5", result = "2.25")
@Declare(
        name = "/",
        usage = "a / b",
        doc = "Divides numbers. Integers give a DOUBLE, and a divisor of zero gives NULL.")
@Example(sql = "7 / 2", result = "3.5")
@Declare(
        name = {"%", "mod"},
        usage = "a % b",
        doc = "The remainder of a division, with the sign of `a`; NULL if `b` is zero.")
@Example(sql = "-7 % 3", result = "-1")
@Declare(
        name = "pmod",
        usage = "pmod(a, b)",
        doc = "The remainder of a division, with the sign of `b`; NULL if `b` is zero.")
@Example(sql = "pmod(-7, 3)", result = "2")
@Declare(name = "div", usage = "a DIV b", doc = "Divides integers and drops the fraction; NULL if `b` is zero.")
@Example(sql = "7 DIV 2", result = "3")
public final class Arithmetic implements VectorFunction {
    public static final Setting<String> COMPATIBILITY =
            Setting.text("hive.compat", "0.12", "With `latest`, `/` of two integers is a DECIMAL, not a DOUBLE.");

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, 2);
        Operation operation = Operation.named(call.name());
        if (TimeArithmetic.concerns(call.type(0)) || TimeArithmetic.concerns(call.type(1))) {
            return TimeArithmetic.bind(operation, call);
        }
        boolean failsOnOverflow = Overflow.fails(call.environment());
        if (operation == Operation.INTEGER_DIVIDE) {
            for (Type type : call.types()) {
                if (!Types.isInteger(type) && type != PrimitiveType.VOID) {
                    throw call.wrongArguments("DIV takes integers; / divides other numbers.");
                }
            }
            return call.bound(PrimitiveType.BIGINT, PrimitiveType.BIGINT, PrimitiveType.BIGINT)
                    .failingIf(failsOnOverflow);
        }
        Type common = Coercions.commonType(List.of(operandType(call, 0), operandType(call, 1)));
        boolean exactQuotient = operation == Operation.DIVIDE
                && Types.isInteger(common)
                && call.environment().settings().get(COMPATIBILITY).equalsIgnoreCase("latest");
        if (common instanceof DecimalType || exactQuotient) {
            DecimalType left = decimalType(call.argument(0));
            DecimalType right = decimalType(call.argument(1));
            return call.bound(DecimalRules.resultType(operation, left, right), left, right)
                    .failingIf(failsOnOverflow && DecimalRules.canOverflow(operation, left, right));
        }
        Type type = operation == Operation.DIVIDE ? PrimitiveType.DOUBLE : common;
        return call.bound(type, type, type).failingIf(failsOnOverflow && Types.isInteger(type) && !operation.divides());
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        Operation operation = Operation.named(function.name());
        Type left = function.parameterTypes().get(0);
        Type right = function.parameterTypes().get(1);
        Type result = function.resultType();
        if (result instanceof DecimalType decimal) {
            return new DecimalArithmetic(
                    operation, (DecimalType) left, (DecimalType) right, decimal, Overflow.fails(environment));
        }
        if (Types.isFloatingPoint(result)) {
            return new DoubleArithmetic(operation, result == PrimitiveType.FLOAT);
        }
        return Types.isInteger(result)
                ? new IntegerArithmetic(operation, result, Overflow.fails(environment))
                : new TimeArithmetic(operation, function, environment);
    }

    private static Type operandType(CallSite call, int position) {
        return Coercions.numericType(call.type(position))
                .orElseThrow(() -> call.wrongArguments("Arithmetic takes numbers, or strings that hold them."));
    }

    /// An integer constant counts only the digits that it has.
    private static DecimalType decimalType(Argument argument) {
        return argument.value() instanceof Long whole
                ? new DecimalType(BigDecimal.valueOf(whole).precision(), 0)
                : Coercions.asDecimal(argument.type());
    }
}
