package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// `skep server` as a process, on free ports.
///
/// @param ready what it printed once clients could connect
record ServerProcess(Launcher.Running running, String ready) implements AutoCloseable {
    /// @param skep as for [Launcher#command]
    static ServerProcess start(Launcher launcher, String skep, String... options)
            throws IOException, InterruptedException {
        List<String> arguments = Lists.concat(List.of("server", "--port", "0", "--web-port", "0"), List.of(options));
        Launcher.Running running = launcher.start(skep, arguments.toArray(String[]::new));
        while (!Files.readString(running.out()).contains("http://")) {
            assertThat(running.process().isAlive())
                    .as(Files.readString(running.err()))
                    .isTrue();
            Thread.sleep(Duration.ofMillis(50));
        }
        return new ServerProcess(running, Files.readString(running.out()));
    }

    String jdbcUrl() {
        return address("jdbc:hive2");
    }

    String webUrl() {
        return address("http");
    }

    private String address(String scheme) {
        Matcher address = Pattern.compile(scheme + "://127.0.0.1:\\d+").matcher(ready);
        assertThat(address.find()).as(ready).isTrue();
        return address.group();
    }

    @Override
    public void close() {
        running.process().destroy();
        running.process().onExit().join();
    }
}
