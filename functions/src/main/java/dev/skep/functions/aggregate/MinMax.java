package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.MapType;
import dev.skep.core.type.Type;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;

/// The least and the greatest value.
@Declare(name = "min", usage = "min(value)", doc = "The least value that is not NULL.")
@Declare(name = "max", usage = "max(value)", doc = "The greatest value that is not NULL.")
@Example(sql = "SELECT min(x) FROM (SELECT explode(array('pear', NULL, 'fig')) AS x) t", result = "fig")
@Example(sql = "SELECT max(x) FROM (SELECT explode(array(3, NULL, 8)) AS x) t", result = "8")
public final class MinMax implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        if (call.type(0) instanceof MapType) {
            throw call.wrongArguments("Maps have no order.");
        }
        return call.bound(call.type(0), call.type(0));
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        boolean greatest = function.name().equals("max");
        Type type = function.resultType();
        return switch (type.layout()) {
            case LONG, DOUBLE -> new ExtremeNumbers(type, greatest);
            case WIDE, BYTES, ARRAY, STRUCT -> new ChosenValues(type, greatest);
        };
    }
}
