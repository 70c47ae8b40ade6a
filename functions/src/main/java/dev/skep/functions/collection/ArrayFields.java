package dev.skep.functions.collection;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Kernel;
import dev.skep.functions.Operand;
import dev.skep.functions.VectorFunction;

/// Takes one field of each struct in an array, without copying.
@Declare(name = "$fields", usage = "$fields(array<struct>, position)", doc = "`array.field`.")
public final class ArrayFields implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        int position = call.constant(1, Long.class, "a field's position").intValue();
        Type field = Types.children(((ArrayType) call.type(0)).element()).get(position);
        return call.bound(new ArrayType(field), call.types());
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        return (arguments, size, scratch) -> {
            ArrayVector arrays = (ArrayVector) arguments[0].flatten(scratch);
            // A mask must cover all elements, so those that belong to no row here are dropped first.
            if (arrays.elements().mayHaveNulls()) {
                arrays = (ArrayVector)
                        VectorBuilder.copy(function.parameterTypes().getFirst(), arrays, scratch);
            }
            StructVector structs = (StructVector) arrays.elements();
            FlatVector field =
                    structs.fields().get((int) Operand.of(arguments[1], scratch).low(0));
            boolean[] nulls = Slots.either(structs.nulls(), field.nulls(), structs.size(), scratch);
            return new ArrayVector(size, field.withNulls(nulls), arrays.starts(), arrays.ends(), arrays.nulls());
        };
    }
}
