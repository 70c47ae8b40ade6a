package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerCommandTest {
    @TempDir
    Path folder;

    @Test
    void servesBesideAShellAndStopsCleanlyOnSigterm() throws Exception {
        Launcher launcher = new Launcher(folder);
        ServerProcess server = ServerProcess.start(launcher, "skep", "--auth", "none");
        try (server) {
            assertThat(server.ready()).contains("is ready");
            String url = server.jdbcUrl();
            launcher.skep("-e", "CREATE TABLE boats AS SELECT 'Gull' AS name").rows();
            assertThat(launcher.run("beeline", "-u", url, "--outputformat=csv2", "-e", "SELECT name FROM boats")
                            .rows())
                    .isEqualTo("name\nGull\n");
        }
        Launcher.Result stopped = server.running().await();
        assertThat(stopped.exitCode()).isZero();
        assertThat(stopped.err()).isEqualTo("Stopping on SIGTERM.\n");
    }

    @Test
    void refusesWhatItCannotDo() throws Exception {
        Launcher launcher = new Launcher(folder);
        assertThat(launcher.skep("server", "--auth", "kerberos").err())
                .startsWith("--auth takes password or none\nUsage:");
        Launcher.Result refused = launcher.skep("server", "--auth", "none", "--port", "70000");
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.err()).contains("There is no port 70000", "--port takes");
    }
}
