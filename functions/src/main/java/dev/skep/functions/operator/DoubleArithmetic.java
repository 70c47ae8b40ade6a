package dev.skep.functions.operator;

import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;
import java.util.Arrays;

/// Arithmetic on floating-point numbers. A FLOAT result is computed as a DOUBLE and rounded, which for these
/// operations gives the same value as computing in single precision.
record DoubleArithmetic(Operation operation, boolean single) implements Kernel {
    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Operand left = Operand.of(arguments[0], scratch);
        Operand right = Operand.of(arguments[1], scratch);
        NullMask nulls = NullMask.ofEither(left, right, size, scratch);
        // A constant is spread over the result array, which the loops then update in place.
        double[] out = scratch.doubles(size);
        double[] a = left.isConstant() ? fill(out, left.doubles()[0], size) : left.doubles();
        double[] b = right.isConstant() ? fill(out, right.doubles()[0], size) : right.doubles();
        if (operation.divides()) {
            for (int i = 0; i < size; i++) {
                if (b[i] == 0) {
                    nulls.add(i);
                }
            }
        }
        switch (operation) {
            case ADD -> add(a, b, size, out);
            case SUBTRACT -> subtract(a, b, size, out);
            case MULTIPLY -> multiply(a, b, size, out);
            case DIVIDE, INTEGER_DIVIDE -> divide(a, b, size, out);
            case REMAINDER, MODULUS -> remainder(a, b, size, out);
        }
        for (int i = 0; single && i < size; i++) {
            out[i] = (float) out[i];
        }
        return new DoubleVector(size, out, nulls.array());
    }

    private static double[] fill(double[] out, double value, int size) {
        Arrays.fill(out, 0, size, value);
        return out;
    }

    private static void add(double[] a, double[] b, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] + b[i];
        }
    }

    private static void subtract(double[] a, double[] b, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] - b[i];
        }
    }

    private static void multiply(double[] a, double[] b, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b[i];
        }
    }

    private static void divide(double[] a, double[] b, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] / b[i];
        }
    }

    private void remainder(double[] a, double[] b, int size, double[] out) {
        for (int i = 0; i < size; i++) {
            double remainder = a[i] % b[i];
            double raised = single ? (float) (remainder + b[i]) : remainder + b[i];
            out[i] = operation == Operation.REMAINDER ? remainder : raised % b[i];
        }
    }
}
