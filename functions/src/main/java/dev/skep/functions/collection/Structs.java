package dev.skep.functions.collection;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Makes structs, whose fields are the arguments' own vectors.
@Declare(
        name = "struct",
        usage = "struct(a, b, ...)",
        doc = "A struct whose fields are named `col1`, `col2` and so on.")
@Example(sql = "struct(1, 'a')", result = "{\"col1\":1,\"col2\":\"a\"}")
@Declare(
        name = "named_struct",
        usage = "named_struct(name, value, ...)",
        doc = "A struct of constant names and their values, given in turn.")
@Example(sql = "named_struct('id', 1, 'tag', 'a')", result = "{\"id\":1,\"tag\":\"a\"}")
public final class Structs implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        int step = argumentsPerField(call.name());
        if (call.arity() % step != 0) {
            throw call.wrongArguments("It takes pairs of a name and a value.");
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < call.arity(); i += step) {
            String name = step == 1 ? "col" + (i + 1) : call.constant(i, String.class, "a field's name");
            fields.add(new Field(name.toLowerCase(Locale.ROOT), call.type(i + step - 1)));
        }
        return call.bound(new StructType(fields), call.types()).acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        int step = argumentsPerField(function.name());
        return (arguments, size, scratch) -> {
            List<FlatVector> fields = new ArrayList<>();
            for (int i = step - 1; i < arguments.length; i += step) {
                fields.add(arguments[i].flatten(scratch));
            }
            return new StructVector(size, fields, null);
        };
    }

    private static int argumentsPerField(String name) {
        return name.equals("struct") ? 1 : 2;
    }
}
