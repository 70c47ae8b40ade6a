package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;

/// Totals and means, which keep the same state.
@Declare(
        name = "sum",
        usage = "sum([DISTINCT] number)",
        doc =
                "The total of the values that are not NULL, or NULL if there are none. A total that does not fit its type is an error.")
@Declare(
        name = "avg",
        usage = "avg([DISTINCT] number)",
        doc =
                "The mean of the values that are not NULL: a DECIMAL with four more places for a DECIMAL, otherwise a DOUBLE.")
@Example(sql = "SELECT sum(x) FROM (SELECT explode(array(1, NULL, 4)) AS x) t", result = "5")
@Example(sql = "SELECT avg(x) FROM (SELECT explode(array(1, NULL, 4)) AS x) t", result = "2.5")
public final class Sum implements AggregateFunction {
    private static final int DIGITS_FOR_TOTAL = 10;
    private static final int PLACES_FOR_MEAN = 4;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        Type type = call.type(0);
        boolean mean = call.name().equals("avg");
        if (type instanceof DecimalType decimal) {
            int digits = Math.min(DecimalType.MAX_PRECISION, decimal.precision() + DIGITS_FOR_TOTAL);
            return call.bound(mean ? meanType(decimal) : new DecimalType(digits, decimal.scale()), type);
        }
        if (Types.isInteger(type)) {
            return call.bound(mean ? PrimitiveType.DOUBLE : PrimitiveType.BIGINT, type);
        }
        if (Coercions.numericType(type).isEmpty() && type != PrimitiveType.TIMESTAMP) {
            throw call.wrongArguments("It takes numbers, or text that holds them.");
        }
        return call.bound(PrimitiveType.DOUBLE, PrimitiveType.DOUBLE);
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        boolean mean = function.name().equals("avg");
        Type input = function.parameterTypes().getFirst();
        return input == PrimitiveType.DOUBLE
                ? new DoubleSums(mean)
                : new ExactSums(input, function.resultType(), mean, environment.has(Quirk.OVERFLOW));
    }

    static DecimalType meanType(DecimalType type) {
        int places = Math.min(PLACES_FOR_MEAN, DecimalType.MAX_PRECISION - type.precision());
        return new DecimalType(type.precision() + places, type.scale() + places);
    }
}
