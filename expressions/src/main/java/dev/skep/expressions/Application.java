package dev.skep.expressions;

import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Kernel;

/// Applies a function or a cast to its operands. It spares kernels the cases that none of them need handle: no rows,
/// a NULL constant for a strict function, and nothing but constants.
final class Application implements Evaluator {
    private final Kernel kernel;
    private final Evaluator[] operands;
    private final Type type;
    private final boolean strict;
    private final boolean deterministic;

    Application(Kernel kernel, Evaluator[] operands, Type type, boolean strict, boolean deterministic) {
        this.kernel = kernel;
        this.operands = operands;
        this.type = type;
        this.strict = strict;
        this.deterministic = deterministic;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        if (size == 0) {
            return nulls(0);
        }
        Vector[] arguments = new Vector[operands.length];
        boolean constant = deterministic;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operands[i].evaluate(batch);
            if (!(arguments[i] instanceof ConstantVector)) {
                constant = false;
            } else if (strict && arguments[i].isNull(0)) {
                return nulls(size);
            }
        }
        Scratch scratch = batch.scratch();
        if (!constant) {
            return kernel.apply(arguments, size, scratch);
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = ((ConstantVector) arguments[i]).value().slice(0, 1, scratch);
        }
        return new ConstantVector(size, kernel.apply(arguments, 1, scratch).flatten(scratch));
    }

    private Vector nulls(int size) {
        return new ConstantVector(size, Values.vectorOf(type, null));
    }
}
