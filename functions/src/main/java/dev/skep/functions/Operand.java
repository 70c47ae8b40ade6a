package dev.skep.functions;

import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/// An argument of a kernel, read as `vector[row & mask]`, so that a constant is never spread over the rows.
public record Operand(FlatVector vector, int mask) {
    public static Operand of(Vector vector, Scratch scratch) {
        return vector instanceof ConstantVector constant
                ? new Operand(constant.value(), 0)
                : new Operand(vector.flatten(scratch), -1);
    }

    public boolean isConstant() {
        return mask == 0;
    }

    /// The mask of NULL rows. A strict kernel never meets a NULL constant.
    public boolean @Nullable [] nulls() {
        return isConstant() ? null : vector.nulls();
    }

    public long[] longs() {
        return ((LongVector) vector).values();
    }

    public double[] doubles() {
        return ((DoubleVector) vector).values();
    }

    /// The upper word of a row of a long or a wide vector.
    public long high(int row) {
        return Ordering.high(vector, row & mask);
    }

    public long low(int row) {
        return Ordering.low(vector, row & mask);
    }

    /// As [LongVector#measureBits]; more than a `long` has if the values are wide.
    public int bits() {
        if (vector instanceof LongVector longs) {
            return isConstant() ? LongVector.bitsOf(longs.values()[0]) : longs.measureBits();
        }
        return 127;
    }

    /// As [#bits], but from the values themselves. The bound that a vector carries grows with every operation.
    public int measuredBits() {
        return vector instanceof LongVector longs && !isConstant()
                ? new LongVector(longs.size(), longs.values(), null).measureBits()
                : bits();
    }
}
