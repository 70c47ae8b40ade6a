package dev.skep.spark;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.stages.cluster.ClusterSettings;
import java.time.Duration;

/// Limits a wait for the cluster to `skep.spark.wait`.
final class Patience {
    /// How long to wait between looks at a statement or a job.
    static final Duration STEP = Duration.ofMillis(50);

    private final Duration limit;
    private final String problem;
    private long since = System.nanoTime();

    /// @param problem the start of the error's sentence
    Patience(Settings settings, String problem) {
        this.limit = settings.get(ClusterSettings.WAIT);
        this.problem = problem;
    }

    void renew() {
        since = System.nanoTime();
    }

    void check() {
        if (System.nanoTime() - since > limit.toNanos()) {
            throw new SkepException(
                    ErrorCode.TIMED_OUT,
                    problem + " after " + limit.toSeconds() + " seconds",
                    "See whether the cluster has room for spark.executor.memory and spark.executor.cores, and whether it"
                            + " can reach this machine at spark.driver.host. skep.spark.wait sets the time, and"
                            + " logs/spark.log in SKEP_HOME may say more.");
        }
    }
}
