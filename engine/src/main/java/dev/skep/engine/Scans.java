package dev.skep.engine;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
/// Makes the operators at the leaves of a plan.
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;

@FunctionalInterface
public interface Scans {
    /// The rows of `scan` for which `condition` is true.
    Operator of(Plan.Scan scan, Expression condition, Execution execution);
}
