package dev.skep.session.cluster;

import dev.skep.core.Plugins;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Installation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/// In a checkout, has the launcher fetch and build a plugin that this process lacks.
final class PluginBuild {
    private static final long MILLIS_BETWEEN_LOOKS = 100;

    private PluginBuild() {}

    static void ensure(String name, StatementContext context) {
        String install = Installation.folder().map(Path::toString).orElse(null);
        String plugins = System.getProperty(Plugins.FOLDER_PROPERTY);
        if (install == null
                || plugins == null
                || Files.isDirectory(Path.of(plugins, name))
                || !Files.exists(Path.of(install, "plugins", name, "pom.xml"))) {
            return;
        }
        context.tell("Fetching and building the " + name + " plugin. This happens once, and can take a few minutes...");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(install, "bin", "skep").toString(), "--add-plugin", name)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        command.environment().put("SKEP_AOT", "0");
        try {
            Process build = command.start();
            // A cancelled statement leaves it running, so that the next one need not begin again.
            while (!build.waitFor(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)) {
                context.checkCancelled();
            }
            if (build.exitValue() != 0) {
                throw new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "The " + name + " plugin could not be built",
                        "To see why, run " + String.join(" ", command.command()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            context.cancel();
            context.checkCancelled();
        }
    }
}
