package dev.skep.session.cluster;

import dev.skep.core.Plugins;
import dev.skep.core.StatementContext;
import dev.skep.session.settings.SiteFile;
import dev.skep.stages.cluster.Clusters;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A warehouse's way to the `spark` plugin, which loads when a statement first needs it. Thread-safe.
public final class SparkAccess implements AutoCloseable {
    private static final String PLUGIN = "spark";

    private final Path home;
    private volatile @Nullable Clusters loaded;

    public SparkAccess(Path home) {
        this.home = home;
    }

    Clusters.Lease lease(StatementContext context) {
        if (loaded == null) {
            PluginBuild.ensure(PLUGIN, context);
        }
        Clusters clusters = Plugins.load(PLUGIN, Clusters.class, "hive.execution.engine=spark");
        loaded = clusters;
        return clusters.lease(context, home, SiteFile.hadoopFiles(home));
    }

    @Override
    public void close() {
        if (loaded instanceof Clusters clusters) {
            clusters.stopIfIdle();
        }
    }
}
