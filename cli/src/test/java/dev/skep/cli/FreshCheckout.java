package dev.skep.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// A copy of the project's sources, in a path with a space. The tests that build it share it, and so build it once.
final class FreshCheckout {
    private static final Path FOLDER = Path.of("target", "my projects").toAbsolutePath();
    private static final Path ROOT = FOLDER.resolve("skep");
    private static final Set<String> BUILT = Set.of("target", "node_modules");
    private static final Set<String> BUILT_AT_TOP = Set.of("build", "dist", ".git");

    private static boolean isCopied;

    private FreshCheckout() {}

    static synchronized Path root() throws IOException, InterruptedException {
        if (!isCopied) {
            new ProcessBuilder("rm", "-rf", FOLDER.toString())
                    .inheritIO()
                    .start()
                    .waitFor();
            copy(Launcher.ROOT, ROOT);
            isCopied = true;
        }
        return ROOT;
    }

    /// With the environment that Maven and npm need, and none that would spare Skep its build.
    static Launcher launcher(Path folder) {
        Launcher launcher = new Launcher(folder);
        launcher.environment().putAll(System.getenv());
        launcher.environment().keySet().removeAll(List.of("SKEP_CLASSPATH", "SKEP_AOT", "JAVA_HOME"));
        return launcher;
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (!Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
                    Files.copy(file, to.resolve(name), LinkOption.NOFOLLOW_LINKS);
                } else if (!BUILT.contains(name) && !(from.equals(Launcher.ROOT) && BUILT_AT_TOP.contains(name))) {
                    copy(file, to.resolve(name));
                }
            }
        }
    }
}
