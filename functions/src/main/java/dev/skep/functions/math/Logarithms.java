package dev.skep.functions.math;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;
import dev.skep.functions.VectorFunction;
import java.util.Collections;

/// Logarithms. As in Hive, they are NULL outside their domain.
@Declare(name = "ln", usage = "ln(x)", doc = "The natural logarithm; NULL unless `x` is positive.")
@Example(sql = "ln(1)", result = "0.0")
@Declare(
        name = "log",
        usage = "log([base, ]x)",
        doc = "The logarithm to `base`, or the natural one; NULL unless `x` is positive and `base` is above 1.")
@Example(sql = "log(2, 8)", result = "3.0")
@Declare(name = "log2", usage = "log2(x)", doc = "The logarithm to base 2; NULL unless `x` is positive.")
@Example(sql = "log2(8)", result = "3.0")
@Declare(name = "log10", usage = "log10(x)", doc = "The logarithm to base 10; NULL unless `x` is positive.")
@Example(sql = "log10(1000)", result = "3.0")
public final class Logarithms implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, call.name().equals("log") ? 2 : 1);
        if (Lists.any(call.types(), type -> Coercions.numericType(type).isEmpty())) {
            throw call.wrongArguments("It takes numbers.");
        }
        return call.bound(PrimitiveType.DOUBLE, Collections.nCopies(call.arity(), PrimitiveType.DOUBLE));
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        String name = function.name();
        return (arguments, size, scratch) -> {
            DoubleVector x = (DoubleVector) arguments[arguments.length - 1].flatten(scratch);
            NullMask nulls = new NullMask(Slots.anyNull(arguments, size, scratch), size, scratch);
            requireAbove(0, x.values(), size, nulls);
            double[] out = name.equals("log10") ? log10(x.values(), size, scratch) : ln(x.values(), size, scratch);
            if (arguments.length == 2) {
                Operand base = Operand.of(arguments[0], scratch);
                requireAbove(1, ((DoubleVector) arguments[0].flatten(scratch)).values(), size, nulls);
                divide(out, ln(base.doubles(), base.isConstant() ? 1 : size, scratch), base.mask(), size);
            } else if (name.equals("log2")) {
                divide(out, new double[] {Math.log(2)}, 0, size);
            }
            return new DoubleVector(size, out, nulls.array());
        };
    }

    private static void requireAbove(double bound, double[] values, int size, NullMask nulls) {
        for (int i = 0; i < size; i++) {
            if (values[i] <= bound) {
                nulls.add(i);
            }
        }
    }

    private static double[] ln(double[] values, int size, Scratch scratch) {
        double[] out = scratch.doubles(size);
        for (int i = 0; i < size; i++) {
            out[i] = Math.log(values[i]);
        }
        return out;
    }

    private static double[] log10(double[] values, int size, Scratch scratch) {
        double[] out = scratch.doubles(size);
        for (int i = 0; i < size; i++) {
            out[i] = Math.log10(values[i]);
        }
        return out;
    }

    private static void divide(double[] values, double[] divisors, int mask, int size) {
        if (mask == 0) {
            double divisor = divisors[0];
            for (int i = 0; i < size; i++) {
                values[i] /= divisor;
            }
            return;
        }
        for (int i = 0; i < size; i++) {
            values[i] /= divisors[i];
        }
    }
}
