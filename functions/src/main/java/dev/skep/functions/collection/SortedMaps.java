package dev.skep.functions.collection;

import dev.skep.core.type.MapType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.Value;
import java.util.Arrays;

/// Lets maps with the same entries in another order compare as equal.
public final class SortedMaps {
    private SortedMaps() {}

    public static boolean hasMap(Type type) {
        boolean found = type instanceof MapType;
        for (Type child : Types.children(type)) {
            found |= hasMap(child);
        }
        return found;
    }

    @Scalar(name = "$sort_maps", returns = "T", doc = "The value with every map in it sorted by key.")
    public static void sortMaps(@Sql("T") Value value, VectorBuilder out) {
        if (value.isNull()) {
            out.appendNull();
        } else if (out instanceof ArrayBuilder array) {
            for (int index : order(value)) {
                sortMaps(value.element(index), array.elements());
            }
            array.endArray();
        } else if (out instanceof StructBuilder struct) {
            for (int i = 0; i < ((StructVector) value.vector()).fields().size(); i++) {
                sortMaps(value.field(i), struct.field(i));
            }
            struct.endStruct();
        } else {
            value.appendTo(out);
        }
    }

    private static Integer[] order(Value collection) {
        Integer[] order = new Integer[collection.length()];
        Arrays.setAll(order, index -> index);
        if (collection.type() instanceof MapType && order.length > 1) {
            FlatVector keys = collection.key(0).vector();
            int first = collection.key(0).row();
            Arrays.sort(order, (a, b) -> Ordering.compare(keys, first + a, keys, first + b));
        }
        return order;
    }
}
