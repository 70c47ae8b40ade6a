package dev.skep.stages;

import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
/// Runs plans on a cluster, stage by stage.
///
/// @param home `SKEP_HOME`
/// @param local runs the last steps of a plan, where few rows are left
import dev.skep.engine.Executor;
import dev.skep.engine.Profile;
import dev.skep.plan.Plan;
import dev.skep.stages.cluster.Cluster;
import dev.skep.tables.Warehouse;
import java.nio.file.Path;
import java.util.function.Consumer;

public record StagedExecutor(Cluster cluster, Warehouse warehouse, Path home, Executor local) implements Executor {
    @Override
    public void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
        throw SkepException.notSupported(null, "Running stages");
    }
}
