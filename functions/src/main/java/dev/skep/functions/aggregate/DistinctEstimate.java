package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;

/// Counts distinct values in little memory.
@Declare(
        name = "approx_distinct",
        usage = "approx_distinct(value)",
        doc = "About how many distinct values there are: exact up to 32, and usually within 2% above that.")
@Example(sql = "SELECT approx_distinct(x) FROM (SELECT explode(array(2, NULL, 1, 2)) AS x) t", result = "2")
public final class DistinctEstimate implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        return call.bound(PrimitiveType.BIGINT, call.type(0));
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        return new HyperLogLogs();
    }
}
