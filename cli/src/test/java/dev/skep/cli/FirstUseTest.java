package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.Launcher.Result;
import dev.skep.cli.Launcher.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Lets the launcher build a fresh copy of the project with Maven.
@Tag("peers")
class FirstUseTest {
    @TempDir
    Path folder;

    @Test
    void buildsOnceForTwoShellsAndAgainAfterAChange() throws Exception {
        Path root = FreshCheckout.root();
        String skep = root.resolve("bin/skep").toString();
        Launcher launcher = FreshCheckout.launcher(folder);
        launcher.environment().put("SKEP_HOME", folder.resolve("home").toString());

        Running first = launcher.start(skep, "-e", "SELECT 1");
        Running second = launcher.start(skep, "-e", "SELECT 2");
        Result one = first.await();
        Result two = second.await();
        assertThat(one.rows() + two.rows()).isEqualTo("1\n2\n");
        assertThat(one.err() + two.err()).containsOnlyOnce("Building Skep");

        // With this flag the JVM fails if it cannot use the cache.
        launcher.environment().put("SKEP_JAVA_OPTS", "-XX:AOTMode=on");
        assertThat(launcher.run(skep, "-S", "-e", "SELECT 3")).isEqualTo(new Result(0, "3\n", ""));

        launcher.environment().remove("SKEP_JAVA_OPTS");
        try (LocalServer server = LocalServer.start(folder.resolve("server"), null, Map.of())) {
            String beeline = root.resolve("bin/beeline").toString();
            Result remote =
                    launcher.run(beeline, "-u", server.url(), "--silent", "--outputformat=csv2", "-e", "SELECT 4");
            assertThat(remote).isEqualTo(new Result(0, "_c0\n4\n", "Preparing Skep for quick starts...\n"));
        }
        launcher.environment().put("SKEP_AOT", "0");
        Path source = root.resolve("cli/src/main/java/dev/skep/cli/ShellOptions.java");
        String text = Files.readString(source);
        Files.writeString(source, text + "broken");
        Result broken = launcher.run(skep, "--help");
        Files.writeString(source, text.replace("Show this text", "Changed"));
        assertThat(broken)
                .matches(result -> result.exitCode() == 1 && result.out().isEmpty());
        assertThat(launcher.run(skep, "--help").rows()).contains("Changed");
    }
}
