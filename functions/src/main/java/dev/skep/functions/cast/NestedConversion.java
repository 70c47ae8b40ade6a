package dev.skep.functions.cast;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts an array, map, struct or union, part by part.
record NestedConversion(Type from, List<Conversion> parts) implements Conversion {
    static Conversion of(Type from, Type to, @Nullable String column, Environment environment) {
        List<Type> sources = Types.children(from);
        List<Type> targets = Types.children(to);
        List<Conversion> parts = new ArrayList<>();
        boolean changes = false;
        for (int i = 0; i < sources.size(); i++) {
            parts.add(Casts.conversion(sources.get(i), targets.get(i), column, environment));
            changes |= parts.getLast() != NONE;
        }
        return changes ? new NestedConversion(from, parts) : NONE;
    }

    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        int size = values.size();
        if (values instanceof StructVector structs) {
            List<FlatVector> fields = new ArrayList<>();
            for (FlatVector field : structs.slice(0, size, scratch).fields()) {
                FlatVector present = field.withNulls(Slots.either(field.nulls(), structs.nulls(), size, scratch));
                fields.add(parts.get(fields.size()).apply(present, scratch));
            }
            return new StructVector(size, fields, structs.nulls());
        }
        // The copy drops the elements that belong to no row here.
        ArrayVector arrays = (ArrayVector) VectorBuilder.copy(from, values, scratch);
        FlatVector elements = parts.getFirst().apply(arrays.elements(), scratch);
        return new ArrayVector(size, elements, arrays.starts(), arrays.ends(), arrays.nulls());
    }
}
