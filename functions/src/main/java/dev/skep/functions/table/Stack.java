package dev.skep.functions.table;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Generator;
import dev.skep.functions.Interleaving;
import dev.skep.functions.TableFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/// Folds a row's values into several rows.
@Declare(
        name = "stack",
        usage = "stack(rows, value, ...)",
        doc =
                "The values, from left to right, in `rows` rows of columns `col0`, `col1` and so on. The last row is filled with NULLs.")
@Example(sql = "SELECT stack(2, 1, 'a', 2)", result = "1\ta\n2\tNULL")
public final class Stack implements TableFunction {
    private static final long MOST_ROWS = 100_000;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, Integer.MAX_VALUE);
        long rows = call.constant(0, Long.class, "a number of rows");
        if (rows < 1 || rows > MOST_ROWS) {
            throw call.wrongArguments("The number of rows runs from 1 to " + MOST_ROWS + ".");
        }
        int width = Math.ceilDiv(call.arity() - 1, (int) rows);
        List<Type> parameters = new ArrayList<>(call.types());
        List<Field> columns = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<Type> types = new ArrayList<>();
            for (int i = column + 1; i < call.arity(); i += width) {
                types.add(call.type(i));
            }
            Type common = Coercions.commonType(types);
            for (int i = column + 1; i < call.arity(); i += width) {
                parameters.set(i, common);
            }
            columns.add(new Field("col" + column, common));
        }
        return call.bound(new StructType(columns), parameters);
    }

    @Override
    public Generator generator(BoundFunction function, Environment environment) {
        int rows = ((Long) Objects.requireNonNull(function.constants().get(0))).intValue();
        List<Field> fields = ((StructType) function.resultType()).fields();
        return (arguments, count, scratch) -> {
            int size = rows * count;
            int[] sourceRows = new int[size];

            Arrays.setAll(sourceRows, i -> i / rows);
            Column[] columns = new Column[fields.size()];
            for (int column = 0; column < columns.length; column++) {
                Type type = fields.get(column).type();
                Vector missing = new ConstantVector(count, Values.vectorOf(type, null));
                List<Vector> parts = new ArrayList<>();
                for (int i = column + 1; parts.size() < rows; i += columns.length) {
                    parts.add(i < arguments.length ? arguments[i] : missing);
                }
                columns[column] = Interleaving.of(type, parts, count, scratch);
            }
            return new Generator.Generated(size, sourceRows, columns);
        };
    }
}
