package dev.skep.stages;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import dev.skep.engine.Executor;
import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.plan.Plan;
import dev.skep.stages.cluster.Cluster;
import dev.skep.stages.cut.Cutter;
import dev.skep.stages.cut.Estimates;
import dev.skep.stages.cut.Origins;
import dev.skep.stages.cut.Sizing;
import dev.skep.stages.launch.ClusterRun;
import dev.skep.stages.launch.Forecast;
import dev.skep.stages.task.Code;
import dev.skep.tables.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/// Runs plans on a cluster, stage by stage.
///
/// @param home `SKEP_HOME`
/// @param hadoopFiles Hadoop's configuration files, which executors get too
public record StagedExecutor(Cluster cluster, Warehouse warehouse, Path home, List<Path> hadoopFiles)
        implements Executor {
    private static final int MOST_RUNS = 8;
    /// What follows the scans counts in the progress as this part of them.
    private static final int LAST_STEPS_SHARE = 8;

    /// Starts again if lost rows were computed differently, as those of `rand()` are, and none has been delivered.
    @Override
    public void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
        AtomicBoolean delivered = new AtomicBoolean();
        for (int run = 1; ; run++) {
            try {
                runOnce(plan, context, profile, batch -> {
                    delivered.set(true);
                    results.accept(batch);
                });
                return;
            } catch (SkepException e) {
                if (e.code() != ErrorCode.LOST_ROWS || delivered.get() || run == MOST_RUNS) {
                    throw e;
                }
                profile.startAgain();
            }
        }
    }

    private void runOnce(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
        Sizing sizing = Sizing.of(cluster.slots(), context.settings());
        Code.Site site = new Code.Site(home.toString(), Lists.map(hadoopFiles, Path::toString));
        Origins origins = new Origins();
        long fileBytes = Cutter.fileBytes(plan);
        long lastSteps = 1 + fileBytes / LAST_STEPS_SHARE;
        context.planWork(fileBytes + lastSteps);
        try (ClusterRun run = new ClusterRun(cluster, warehouse, site, sizing, origins, context, profile)) {
            Estimates estimates = new Estimates(warehouse, context);
            run.finish(
                    Cutter.lastOf(plan, run, sizing, estimates, origins, warehouse.files(), context.environment()),
                    results);
        }
        context.finishWork(lastSteps);
    }

    @Override
    public List<StageWork> foresee(Plan plan, StatementContext context) {
        Sizing sizing = Sizing.of(cluster.slots(), context.settings());
        Estimates estimates = new Estimates(warehouse, context);
        Forecast forecast = new Forecast(estimates, sizing);
        return forecast.finish(Cutter.lastOf(
                plan, forecast, sizing, estimates, new Origins(), warehouse.files(), context.environment()));
    }
}
