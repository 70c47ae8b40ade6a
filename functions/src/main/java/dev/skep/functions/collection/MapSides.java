package dev.skep.functions.collection;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.StructVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;

/// The keys or the values of maps, which share the maps' own vectors.
@Declare(name = "map_keys", usage = "map_keys(map)", doc = "A map's keys; empty for NULL.")
@Example(sql = "map_keys(map('a', 1, 'b', 2))", result = "[\"a\",\"b\"]")
@Declare(name = "map_values", usage = "map_values(map)", doc = "A map's values; empty for NULL.")
@Example(sql = "map_values(map('a', 1, 'b', 2))", result = "[1,2]")
public final class MapSides implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        Type type = call.type(0);
        if (!((type == PrimitiveType.VOID ? new MapType(type, type) : type) instanceof MapType map)) {
            throw call.wrongArguments("It takes a map.");
        }
        return call.bound(
                        new ArrayType(
                                map.entry().fields().get(side(call.name())).type()),
                        map)
                .acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        int side = side(function.name());
        return (arguments, size, scratch) -> {
            ArrayVector maps = (ArrayVector) arguments[0].flatten(scratch);
            int[] ends = maps.ends();
            if (maps.mayHaveNulls()) {
                ends = scratch.ints(size);
                for (int row = 0; row < size; row++) {
                    ends[row] = maps.isNull(row) ? maps.starts()[row] : maps.ends()[row];
                }
            }
            return new ArrayVector(
                    size, ((StructVector) maps.elements()).fields().get(side), maps.starts(), ends, null);
        };
    }

    private static int side(String name) {
        return name.equals("map_keys") ? 0 : 1;
    }
}
