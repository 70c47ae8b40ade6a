package dev.skep.functions.string;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.Arrays;
import java.util.List;

/// Looks for a value among the other arguments. As in Hive, one of another type never equals it.
@Declare(
        name = "field",
        usage = "field(value, a, b, ...)",
        doc = "The place of `value` among the other arguments, counting from 1; 0 if it is NULL or not there.")
@Example(sql = "field('b', 'a', 'b')", result = "2")
public final class ArgumentSearch implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, Integer.MAX_VALUE);
        if (Lists.any(call.types(), Types::isNested)) {
            throw call.wrongArguments("It takes values of primitive types.");
        }
        return call.bound(PrimitiveType.INT, call.types()).acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        List<Type> types = function.parameterTypes();
        return (arguments, size, scratch) -> {
            FlatVector values = arguments[0].flatten(scratch);
            long[] places = scratch.longs(size);
            Arrays.fill(places, 0, size, 0);
            // From the last to the first, so that the first match stays.
            for (int place = arguments.length - 1; place > 0; place--) {
                if (types.get(place).equals(types.getFirst())) {
                    mark(values, arguments[place].flatten(scratch), place, places);
                }
            }
            for (int row = 0; values.mayHaveNulls() && row < size; row++) {
                places[row] = values.isNull(row) ? 0 : places[row];
            }
            return new LongVector(size, places, null);
        };
    }

    private static void mark(FlatVector values, FlatVector others, long place, long[] places) {
        int size = values.size();
        if (values instanceof LongVector a && others instanceof LongVector b && !b.mayHaveNulls()) {
            for (int row = 0; row < size; row++) {
                long difference = a.values()[row] ^ b.values()[row];
                long unequal = (difference | -difference) >> 63;
                places[row] = (places[row] & unequal) | (place & ~unequal);
            }
            return;
        }
        for (int row = 0; row < size; row++) {
            places[row] = Ordering.compare(values, row, others, row) == 0 ? place : places[row];
        }
    }
}
