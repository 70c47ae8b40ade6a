package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import java.math.BigDecimal;

/// Calcite's name for a total that is never NULL, which Hive lets queries call.
@Declare(name = "$sum0", usage = "`$sum0`(number)", doc = "As `sum`, but 0 if there are no values.")
@Example(sql = "SELECT `$sum0`(x) FROM (SELECT 1 AS x) t WHERE x > 1", result = "0")
public final class SumOrZero implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        return new Sum().bind(call);
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        Type type = function.resultType();
        Object zero =
                type instanceof DecimalType ? BigDecimal.ZERO : Types.isInteger(type) ? (Object) 0L : (Object) 0.0;
        return new ForwardingAccumulator(new Sum().accumulator(function, environment)) {
            @Override
            public FlatVector results(int from, int count, Scratch scratch) {
                FlatVector totals = super.results(from, count, scratch);
                VectorBuilder out = VectorBuilder.of(type);
                for (int i = 0; i < count; i++) {
                    if (totals.isNull(i)) {
                        Values.append(type, out, zero);
                    } else {
                        out.append(totals, i);
                    }
                }
                return out.build();
            }
        };
    }
}
