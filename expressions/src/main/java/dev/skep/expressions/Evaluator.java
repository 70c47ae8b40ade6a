package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Vector;

/// Computes an expression for each row of a batch. For one thread.
public interface Evaluator {
    /// The result lives in the batch's scratch memory.
    Vector evaluate(Batch batch);
}
