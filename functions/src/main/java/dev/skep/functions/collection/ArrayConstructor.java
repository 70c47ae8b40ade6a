package dev.skep.functions.collection;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Interleaving;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.Collections;
import java.util.List;

/// Makes arrays.
@Declare(name = "array", usage = "array(a, b, ...)", doc = "An array of the arguments, in their common type.")
@Example(sql = "array(1, 2, NULL)", result = "[1,2,null]")
public final class ArrayConstructor implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        Type element = elementType(call.types());
        return call.bound(new ArrayType(element), Collections.nCopies(call.arity(), element))
                .acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        Type element = ((ArrayType) function.resultType()).element();
        return (arguments, size, scratch) -> {
            int[] starts = scratch.ints(size);
            int[] ends = scratch.ints(size);
            for (int row = 0; row < size; row++) {
                starts[row] = row * arguments.length;
                ends[row] = (row + 1) * arguments.length;
            }
            return new ArrayVector(
                    size, Interleaving.of(element, List.of(arguments), size, scratch), starts, ends, null);
        };
    }

    /// Hive takes STRING where the arguments do not tell.
    static Type elementType(List<Type> types) {
        Type common = Coercions.commonType(types);
        return common == PrimitiveType.VOID ? PrimitiveType.STRING : common;
    }
}
