package dev.skep.session.cluster;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.Batch;
import dev.skep.engine.Executor;
import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.plan.Plan;
import dev.skep.session.settings.ShellSettings;
import dev.skep.session.settings.SiteFile;
import dev.skep.stages.StagedExecutor;
import dev.skep.stages.cluster.ClusterSettings;
import dev.skep.stages.cluster.Clusters;
import dev.skep.tables.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/// Runs each plan on this machine or on Spark, as `hive.execution.engine` and the size of its input say.
public record EngineChoice(SparkAccess spark, Warehouse warehouse, Path home, Executor local) implements Executor {
    /// Whether `plan`, which has been optimized, is one for the cluster.
    private static boolean goesToSpark(Plan plan, Settings settings) {
        if (!settings.get(ClusterSettings.ON_SPARK)) {
            return false;
        }
        if (settings.get(ClusterSettings.MASTER).isEmpty()) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "hive.execution.engine is spark, and spark.master is not set",
                    "SET spark.master to spark://host:7077, yarn, k8s://https://host:port, or local-cluster[2,1,2048] to"
                            + " try it on this machine. SET hive.execution.engine=tez needs no cluster.");
        }
        PlanFiles files = new PlanFiles(plan);
        return files.inputBytes() >= settings.get(ClusterSettings.MIN_INPUT) && !files.readsBuiltInView();
    }

    @Override
    public void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
        Settings settings = context.settings();
        if (!goesToSpark(plan, settings)) {
            local.execute(plan, context, profile, results);
            return;
        }
        if (!ClusterSettings.isOnThisMachine(settings.get(ClusterSettings.MASTER))
                && !settings.get(ClusterSettings.SHARED_DISK)) {
            new PlanFiles(plan).requireRemote();
        }
        try (Clusters.Lease cluster = spark.lease(context)) {
            if (!settings.get(ShellSettings.SILENT)) {
                context.tell(cluster.describe());
            }
            staged(cluster).execute(plan, context, profile, results);
        }
    }

    @Override
    public List<StageWork> foresee(Plan plan, StatementContext context) {
        if (!goesToSpark(plan, context.settings())) {
            return local.foresee(plan, context);
        }
        try (Clusters.Lease cluster = spark.lease(context)) {
            return staged(cluster).foresee(plan, context);
        }
    }

    private Executor staged(Clusters.Lease cluster) {
        return new StagedExecutor(cluster, warehouse, home, SiteFile.hadoopFiles(home));
    }
}
