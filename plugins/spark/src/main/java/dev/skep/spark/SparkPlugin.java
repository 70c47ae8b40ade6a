package dev.skep.spark;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.stages.cluster.Clusters;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps the application. Spark allows a process only one.
public final class SparkPlugin implements Clusters {
    private @Nullable Application application;
    private int leases;

    @Override
    public Lease lease(StatementContext context, Path home, List<Path> hadoopFiles) {
        Application taken = take(context, new SparkSettings(context.settings(), home, hadoopFiles));
        try {
            return new SparkCluster(taken, taken.await(context), context, this::release);
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    private synchronized Application take(StatementContext context, SparkSettings wanted) {
        Application current = application;
        if (current != null && !current.hasEnded()) {
            List<String> differing = wanted.differencesFrom(current.settings());
            if (differing.isEmpty()) {
                leases++;
                return current;
            }
            if (leases > 0) {
                throw new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "All sessions share one Spark application, and other statements are using it with other values of "
                                + String.join(", ", differing),
                        "RESET these, or run the statement again when the others have ended: the application then"
                                + " restarts with your values.");
            }
            context.tell("Restarting Spark's application for new values of " + String.join(", ", differing));
        }
        application = new Application(wanted, current);
        leases++;
        return application;
    }

    private synchronized void release() {
        leases--;
    }

    @Override
    public synchronized void stopIfIdle() {
        if (leases == 0 && application != null) {
            application.stop();
        }
    }
}
