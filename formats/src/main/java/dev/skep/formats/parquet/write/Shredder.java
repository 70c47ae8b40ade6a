package dev.skep.formats.parquet.write;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.encoding.Dense;
import java.util.List;

/// Takes one column's values apart into leaves and levels, a vector at a time (Melnik and others, "Dremel").
final class Shredder {
    private final Field column;
    private final List<LeafWriter> leaves;
    private int nextLeaf;

    /// @param leaves in the order of the schema
    Shredder(Field column, List<LeafWriter> leaves) {
        this.column = column;
        this.leaves = leaves;
    }

    /// The types at the leaves of `type`, in order.
    static List<Type> leafTypes(Type type) {
        return Types.isNested(type)
                ? Types.children(type).stream()
                        .flatMap(child -> leafTypes(child).stream())
                        .toList()
                : List.of(type);
    }

    void write(FlatVector values, Scratch scratch) {
        long mark = scratch.mark();
        int[] zeros = Slots.repeat(0, values.size(), scratch);
        nextLeaf = 0;
        writeOptional(column.type(), values, new Entries(values.size(), zeros, 0, zeros, 0), scratch);
        scratch.reset(mark);
    }

    /// @param values one for each entry that has the highest definition level
    private void writeOptional(Type type, FlatVector values, Entries entries, Scratch scratch) {
        writePresent(type, Dense.values(values, scratch), entries.defining(values, scratch), scratch);
    }

    private void writePresent(Type type, FlatVector values, Entries entries, Scratch scratch) {
        if (type instanceof StructType struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                writeOptional(
                        struct.fields().get(i).type(),
                        ((StructVector) values).fields().get(i),
                        entries,
                        scratch);
            }
        } else if (values instanceof ArrayVector arrays) {
            FlatVector elements = Dense.elements(arrays, scratch);
            Entries repeated = entries.repeating(arrays, elements.size(), scratch);
            if (type instanceof MapType map) {
                List<FlatVector> sides = ((StructVector) elements).fields();
                writePresent(map.key(), keys(sides.getFirst(), scratch), repeated, scratch);
                writeOptional(map.value(), sides.getLast(), repeated, scratch);
            } else {
                writeOptional(((ArrayType) type).element(), elements, repeated, scratch);
            }
        } else {
            leaves.get(nextLeaf++).write(entries, values, scratch);
        }
    }

    private FlatVector keys(FlatVector keys, Scratch scratch) {
        FlatVector present = Dense.values(keys, scratch);
        if (present.size() < keys.size()) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Cannot write column " + column.name() + " as Parquet: a map has a NULL key",
                    "Replace the key with coalesce(), or store the table as ORC.");
        }
        return present;
    }
}
