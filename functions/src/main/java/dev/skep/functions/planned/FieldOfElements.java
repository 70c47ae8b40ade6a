package dev.skep.functions.planned;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.List;
import java.util.Objects;

/// `array.field`, which shares the arrays of its argument.
@Declare(name = "$fields", usage = "$fields(structs, index)", doc = "One field of each struct in an array.")
public final class FieldOfElements implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, 2);
        long index = call.constant(1, Long.class, "the position of a field");
        if (!(call.type(0) instanceof ArrayType(StructType(List<Field> fields)))
                || index < 0
                || index >= fields.size()) {
            throw call.wrongArguments("It takes an array of structs, and the position of one of their fields.");
        }
        return call.bound(new ArrayType(fields.get((int) index).type()), call.types());
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        int index = ((Long) Objects.requireNonNull(function.constants().get(1))).intValue();
        return (arguments, size, scratch) -> {
            ArrayVector arrays = (ArrayVector) arguments[0].flatten(scratch);
            StructVector structs = (StructVector) arrays.elements();
            FlatVector field = structs.fields().get(index);
            if (structs.mayHaveNulls()) {
                boolean[] nulls = new boolean[structs.size()];
                for (int i = 0; i < nulls.length; i++) {
                    nulls[i] = structs.isNull(i) || field.isNull(i);
                }
                field = field.withNulls(nulls);
            }
            return new ArrayVector(size, field, arrays.starts(), arrays.ends(), arrays.nulls());
        };
    }
}
