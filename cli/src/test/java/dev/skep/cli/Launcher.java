package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// Runs the programs in `bin/` as real processes, on the classes that the tests have and in a folder of their own.
final class Launcher {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();

    Launcher(Path folder) {
        this.folder = folder;
        environment.put("PATH", System.getenv("PATH"));
        environment.put("HOME", folder.toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("SKEP_CLASSPATH", System.getProperty("java.class.path"));
        environment.put("SKEP_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx512m");
    }

    record Result(int exitCode, String out, String err) {
        /// The output of a run that must have succeeded.
        String rows() {
            assertThat(exitCode).as(err).isZero();
            return out;
        }
    }

    record Running(Process process, Path out, Path err) {
        Result await() throws IOException, InterruptedException {
            try {
                assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroy();
            }
        }
    }

    Map<String, String> environment() {
        return environment;
    }

    Result skep(String... arguments) throws IOException, InterruptedException {
        return run("skep", arguments);
    }

    Result run(String program, String... arguments) throws IOException, InterruptedException {
        Running running = start(program, arguments);
        running.process().getOutputStream().close();
        return running.await();
    }

    /// What a script prints, which must succeed.
    String bash(String script, String... arguments) throws IOException, InterruptedException {
        List<String> command = Lists.concat(List.of("bash", "-ec", script, "bash"), List.of(arguments));
        return run("/usr/bin/env", command.toArray(String[]::new)).rows();
    }

    Running start(String program, String... arguments) throws IOException {
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        return new Running(
                command(program, arguments)
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start(),
                out,
                err);
    }

    /// @param program a name in `bin/`, or an absolute path
    ProcessBuilder command(String program, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Lists.concat(List.of(ROOT.resolve("bin").resolve(program).toString()), List.of(arguments)));
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.directory(folder.toFile());
    }

    void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
