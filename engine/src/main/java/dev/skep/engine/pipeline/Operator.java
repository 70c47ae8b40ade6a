package dev.skep.engine.pipeline;

import java.util.List;

/// One node of a running plan.
@FunctionalInterface
public interface Operator {
    /// Delivers all rows, by running as many pipelines as that takes, one after another.
    ///
    /// @param filters rows that fail one of these will be dropped further up, so they may be dropped here
    /// @return false if the receiver wanted no more rows
    boolean run(Receiver receiver, List<RuntimeFilter> filters);
}
