package dev.skep.spark;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.FileUtils;

/// Where the plugin lies, and the removal of what it leaves.
final class Folders {
    private Folders() {}

    static Path pluginJar() {
        try {
            return Path.of(Folders.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /// It has Spark's jars too.
    static Path plugin() {
        return Objects.requireNonNull(pluginJar().getParent());
    }

    /// Follows no links.
    static void delete(Path folder) {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
