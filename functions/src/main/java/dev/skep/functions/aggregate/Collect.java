package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;

/// Gathers a group's values into an array.
@Declare(
        name = "collect_list",
        usage = "collect_list(value)",
        doc = "The values that are not NULL, as an array, in the order in which they came.")
@Declare(
        name = "collect_set",
        usage = "collect_set(value)",
        doc = "The distinct values that are not NULL, as an array, in the order in which they first came.")
@Example(sql = "SELECT collect_list(x) FROM (SELECT explode(array(2, NULL, 1, 2)) AS x) t", result = "[2,1,2]")
@Example(sql = "SELECT collect_set(x) FROM (SELECT explode(array(2, NULL, 1, 2)) AS x) t", result = "[2,1]")
public final class Collect implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        return call.bound(new ArrayType(call.type(0)), call.type(0));
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        return new ValueLists(
                function.parameterTypes().getFirst(), function.name().equals("collect_set"));
    }
}
