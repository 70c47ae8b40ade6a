package dev.skep.tables.fs;

import dev.skep.core.settings.Settings;
import java.nio.file.Path;
import java.util.List;

/// The file systems of all [remote][Location#isRemote] locations. Thread-safe.
public interface RemoteStores extends AutoCloseable {
    /// What the `hadoop` plugin provides.
    interface Provider {
        /// @param siteFiles `core-site.xml` and the like
        RemoteStores open(List<Path> siteFiles);
    }

    /// The file system that holds `location`. Connections are kept, and shared by callers with like settings.
    ///
    /// @param settings they override the site files
    FileSystem fileSystem(Location location, Settings settings);

    @Override
    void close();
}
