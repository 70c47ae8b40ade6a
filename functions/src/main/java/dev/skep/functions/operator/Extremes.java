package dev.skep.functions.operator;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.Value;
import java.util.Collections;

/// The greatest and the least of several values.
public final class Extremes {
    private Extremes() {}

    /// The type in which all the arguments compare; STRING if there is none.
    public static final class ComparisonType implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            call.requireArity(2, Integer.MAX_VALUE);
            Type common = PrimitiveType.VOID;
            for (Type type : call.types()) {
                common = Coercions.comparisonType(common, type).orElse(PrimitiveType.STRING);
            }
            return call.bound(common, Collections.nCopies(call.arity(), common));
        }
    }

    @Scalar(
            name = "greatest",
            doc = "The greatest of two or more values; NULL if any is NULL.",
            types = ComparisonType.class)
    @Example(sql = "greatest(2, 7, 4)", result = "7")
    public static Value greatest(@Sql("primitive") Value... values) {
        return extreme(values, 1);
    }

    @Scalar(name = "least", doc = "The least of two or more values; NULL if any is NULL.", types = ComparisonType.class)
    @Example(sql = "least('tern', 'gull')", result = "gull")
    public static Value least(@Sql("primitive") Value... values) {
        return extreme(values, -1);
    }

    private static Value extreme(Value[] values, int direction) {
        Value best = values[0];
        for (int i = 1; i < values.length; i++) {
            best = Integer.signum(values[i].compareTo(best)) == direction ? values[i] : best;
        }
        return best;
    }
}
