package dev.skep.planner.optimizer.logic;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Scratch;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression.Literal;

/// What an aggregate returns for no rows: 0 for `count`, an empty array for `collect_list`, NULL for most.
public final class EmptyGroup {
    private EmptyGroup() {}

    public static Literal result(AggregateCall call, Environment environment) {
        Accumulator accumulator = FunctionCatalog.builtins().accumulator(call.function(), environment);
        accumulator.ensureGroups(1);
        Type type = call.output().type();
        return new Literal(type, Values.get(type, accumulator.results(0, 1, new Scratch()), 0));
    }
}
