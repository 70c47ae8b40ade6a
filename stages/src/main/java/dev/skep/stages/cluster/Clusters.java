package dev.skep.stages.cluster;

import dev.skep.core.StatementContext;
import java.nio.file.Path;
import java.util.List;

/// What the `spark` plugin provides: the one application of this process. Thread-safe.
public interface Clusters {
    /// One plan's use of the application, which keeps its settings until this is closed.
    interface Lease extends Cluster, AutoCloseable {
        /// The application's id and tracking URL, as a line for the user.
        String describe();

        @Override
        void close();
    }

    /// Starts the application if there is none, or if it has other `spark.*` settings and nobody holds a lease.
    ///
    /// @param home `SKEP_HOME`
    /// @param hadoopFiles `core-site.xml` and the like
    Lease lease(StatementContext context, Path home, List<Path> hadoopFiles);

    /// Ends the application, unless somebody holds a lease.
    void stopIfIdle();
}
