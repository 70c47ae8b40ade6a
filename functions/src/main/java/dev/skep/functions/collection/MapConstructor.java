package dev.skep.functions.collection;

import dev.skep.core.type.MapType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes maps.
public final class MapConstructor {
    private MapConstructor() {}

    @Scalar(
            name = "map",
            doc = "A map of keys and values, given in turn. Of equal keys, the last value counts.",
            types = MapTypes.class)
    @Example(sql = "map('a', 1, 'b', 2, 'a', 3)", result = "{\"a\":3,\"b\":2}")
    public static void map(ArrayBuilder out, @Nullable Value... keysAndValues) {
        StructBuilder entries = (StructBuilder) out.elements();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            int first = i;
            int last = i;
            for (int other = 0; other < keysAndValues.length; other += 2) {
                if (other != i && same(keysAndValues[other], keysAndValues[i])) {
                    first = Math.min(first, other);
                    last = Math.max(last, other);
                }
            }
            if (first == i) {
                append(keysAndValues[i], entries.field(0));
                append(keysAndValues[last + 1], entries.field(1));
                entries.endStruct();
            }
        }
        out.endArray();
    }

    /// Chooses the type of `map`.
    public static final class MapTypes implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            MapType type = new MapType(commonType(call, 0), commonType(call, 1));
            if (call.arity() % 2 != 0 || Types.isNested(type.key())) {
                throw call.wrongArguments("It takes pairs of a primitive key and a value.");
            }
            List<Type> parameters = new ArrayList<>();
            for (int i = 0; i < call.arity(); i++) {
                parameters.add(i % 2 == 0 ? type.key() : type.value());
            }
            return call.bound(type, parameters);
        }
    }

    /// Of every second argument.
    private static Type commonType(CallSite call, int first) {
        List<Type> types = new ArrayList<>();
        for (int i = first; i < call.arity(); i += 2) {
            types.add(call.type(i));
        }
        return ArrayConstructor.elementType(types);
    }

    private static boolean same(@Nullable Value a, @Nullable Value b) {
        return a == null || b == null ? a == b : a.compareTo(b) == 0;
    }

    private static void append(@Nullable Value value, VectorBuilder out) {
        if (value == null) {
            out.appendNull();
        } else {
            value.appendTo(out);
        }
    }
}
