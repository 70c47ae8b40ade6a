package dev.skep.functions.operator;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.Collections;

/// The greatest and the least of several values.
@Declare(
        name = "greatest",
        usage = "greatest(a, b, ...)",
        doc = "The greatest of two or more values; NULL if any is NULL.")
@Example(sql = "greatest(2, 7, 4)", result = "7")
@Declare(name = "least", usage = "least(a, b, ...)", doc = "The least of two or more values; NULL if any is NULL.")
@Example(sql = "least('tern', 'gull')", result = "gull")
public final class Extremes implements VectorFunction {
    /// The arguments take the type in which they all compare, or STRING if there is none.
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(2, Integer.MAX_VALUE);
        Type common = PrimitiveType.VOID;
        for (Type type : call.types()) {
            if (Types.isNested(type)) {
                throw call.wrongArguments("It takes values of primitive types.");
            }
            common = Coercions.comparisonType(common, type).orElse(PrimitiveType.STRING);
        }
        return call.bound(common, Collections.nCopies(call.arity(), common));
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        int direction = function.name().equals("greatest") ? 1 : -1;
        return (arguments, size, scratch) -> {
            FlatVector best = arguments[0].flatten(scratch);
            for (int i = 1; i < arguments.length; i++) {
                FlatVector other = arguments[i].flatten(scratch);
                boolean[] nulls = Slots.either(best.nulls(), other.nulls(), size, scratch);
                if (best instanceof LongVector a && other instanceof LongVector b) {
                    best = new LongVector(size, better(a.values(), b.values(), direction, size, scratch), nulls);
                } else if (best instanceof DoubleVector a && other instanceof DoubleVector b) {
                    best = new DoubleVector(size, better(a.values(), b.values(), direction, size, scratch), nulls);
                } else {
                    best = better(function.resultType(), best.withNulls(nulls), other, direction, size);
                }
            }
            return best;
        };
    }

    private static long[] better(long[] a, long[] b, int direction, int size, Scratch scratch) {
        long[] out = scratch.longs(size);
        long flip = direction > 0 ? 0 : -1;
        for (int i = 0; i < size; i++) {
            out[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
        }
        return out;
    }

    private static double[] better(double[] a, double[] b, int direction, int size, Scratch scratch) {
        double[] out = scratch.doubles(size);
        for (int i = 0; i < size; i++) {
            out[i] = direction * Ordering.compareDoubles(b[i], a[i]) > 0 ? b[i] : a[i];
        }
        return out;
    }

    private static FlatVector better(Type type, FlatVector a, FlatVector b, int direction, int size) {
        VectorBuilder out = VectorBuilder.of(type);
        for (int i = 0; i < size; i++) {
            out.append(!a.isNull(i) && Integer.signum(Ordering.compare(b, i, a, i)) == direction ? b : a, i);
        }
        return out.build();
    }
}
