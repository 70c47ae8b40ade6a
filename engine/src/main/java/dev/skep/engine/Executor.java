package dev.skep.engine;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.Batch;
import dev.skep.plan.Plan;
import java.util.List;
import java.util.function.Consumer;

/// Runs optimized plans.
public interface Executor {
    /// Runs `plan` to its end. `results` gets the rows in order, one call at a time, from any thread.
    ///
    /// @param profile filled as the plan runs, so that it is of use meanwhile and after a failure too
    void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results);

    /// The stages that `plan` would have if its estimates were right; none unless it would run on a cluster.
    default List<StageWork> foresee(Plan plan, StatementContext context) {
        return List.of();
    }
}
