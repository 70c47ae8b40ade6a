package dev.skep.functions.table;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Generator;
import dev.skep.functions.TableFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Repeats rows, which is how `INTERSECT ALL` and `EXCEPT ALL` give their duplicates back.
@Declare(
        name = "replicate_rows",
        usage = "replicate_rows(n, value, ...)",
        doc = "`n` copies of the row of all the arguments.")
@Example(sql = "SELECT replicate_rows(2L, 'a')", result = "2\ta\n2\ta")
public final class ReplicateRows implements TableFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, Integer.MAX_VALUE);
        if (!Types.isInteger(call.type(0))) {
            throw call.wrongArguments("The first argument must be an integer.");
        }
        List<Field> columns = new ArrayList<>();
        for (Type type : call.types()) {
            columns.add(new Field("col" + columns.size(), type));
        }
        return call.bound(new StructType(columns), call.types());
    }

    @Override
    public Generator generator(BoundFunction function, Environment environment) {
        return ReplicateRows::repeat;
    }

    private static Generator.Generated repeat(Vector[] arguments, int count, Scratch scratch) {
        LongVector copies = (LongVector) arguments[0].flatten(scratch);
        long size = 0;
        for (int row = 0; row < count; row++) {
            size += copiesOf(copies, row);
        }
        if (size > Integer.MAX_VALUE / Long.BYTES) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED, "replicate_rows cannot make more than 268 million copies at a time");
        }
        int[] sourceRows = scratch.ints((int) size);
        for (int row = 0, made = 0; row < count; row++) {
            int end = made + copiesOf(copies, row);
            Arrays.fill(sourceRows, made, end, row);
            made = end;
        }
        Column[] columns = new Column[arguments.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = arguments[i].gather(sourceRows, (int) size, scratch);
        }
        return new Generator.Generated((int) size, sourceRows, columns);
    }

    private static int copiesOf(LongVector copies, int row) {
        return copies.isNull(row) ? 0 : Math.clamp(copies.values()[row], 0, Integer.MAX_VALUE);
    }
}
