package dev.skep.engine;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;

/// Makes the operators at the leaves of a plan.
@FunctionalInterface
public interface Scans {
    /// The rows of `scan` for which `condition` is true.
    Operator of(Plan.Scan scan, Expression condition, Execution execution);
}
