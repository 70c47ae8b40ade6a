package dev.skep.functions.table;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Generator;
import dev.skep.functions.TableFunction;
import java.util.ArrayList;
import java.util.List;

/// Makes a row of each element of an array, or each entry of a map. No element is copied.
@Declare(
        name = "explode",
        usage = "explode(array | map)",
        doc = "One row for each element, as `col`, or for each entry, as `key` and `value`.")
@Example(sql = "SELECT explode(array(7, 8))", result = "7\n8")
@Declare(
        name = "posexplode",
        usage = "posexplode(array)",
        doc = "One row for each element: its position `pos`, from 0, and the element `val`.")
@Example(sql = "SELECT posexplode(array('a', 'b'))", result = "0\ta\n1\tb")
@Declare(
        name = "inline",
        usage = "inline(array<struct>)",
        doc = "One row for each struct, with a column for each field.")
@Example(sql = "SELECT inline(array(struct(1, 'a'), struct(2, 'b')))", result = "1\ta\n2\tb")
public final class Explode implements TableFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        Type type = call.type(0);
        Type element = type instanceof ArrayType array ? array.element() : null;
        StructType columns = switch (call.name()) {
            case "inline" -> element instanceof StructType struct ? struct : null;
            case "posexplode" ->
                element == null
                        ? null
                        : new StructType(List.of(new Field("pos", PrimitiveType.INT), new Field("val", element)));
            default ->
                type instanceof MapType map
                        ? map.entry()
                        : element == null ? null : new StructType(List.of(new Field("col", element)));
        };
        if (columns == null) {
            throw call.wrongArguments(
                    "explode takes an array or a map, posexplode an array, and inline an array of structs.");
        }
        return call.bound(columns, type);
    }

    @Override
    public Generator generator(BoundFunction function, Environment environment) {
        return new Elements(
                function.name().equals("posexplode"),
                function.name().equals("inline") || function.parameterTypes().getFirst() instanceof MapType);
    }

    private record Elements(boolean numbered, boolean spreadsFields) implements Generator {
        @Override
        public Generated generate(Vector[] arguments, int count, Scratch scratch) {
            ArrayVector arrays = (ArrayVector) arguments[0].flatten(scratch);
            int size = 0;
            for (int row = 0; row < count; row++) {
                size = Math.addExact(size, arrays.isNull(row) ? 0 : arrays.length(row));
            }
            int[] sourceRows = scratch.ints(size);
            int[] slots = scratch.ints(size);
            int made = 0;
            for (int row = 0; row < count; row++) {
                for (int slot = arrays.starts()[row]; slot < arrays.ends()[row] && !arrays.isNull(row); slot++) {
                    sourceRows[made] = row;
                    slots[made++] = slot;
                }
            }
            FlatVector elements = arrays.elements().gather(slots, size, scratch);
            List<Column> columns = new ArrayList<>();
            if (numbered) {
                long[] positions = scratch.longs(size);
                for (int i = 0; i < size; i++) {
                    positions[i] = (long) slots[i] - arrays.starts()[sourceRows[i]];
                }
                columns.add(new LongVector(size, positions, null));
            }
            for (FlatVector column : spreadsFields ? ((StructVector) elements).fields() : List.of(elements)) {
                columns.add(column.withNulls(Slots.either(column.nulls(), elements.nulls(), size, scratch)));
            }
            return new Generated(size, sourceRows, columns.toArray(new Column[0]));
        }
    }
}
