package dev.skep.bench.engine;

import dev.skep.bench.Bench;
import java.nio.file.Path;
import java.util.List;

/// Skep's programs in `bin`, as users start them.
public final class Launcher {
    private Launcher() {}

    /// A command that knows no warehouse but `home`, whatever Hive this machine has.
    ///
    /// @param words a program's name, and its arguments
    public static ProcessBuilder command(Path home, String... words) {
        ProcessBuilder command = new ProcessBuilder(words);
        command.command().set(0, Bench.PROJECT.resolve("bin").resolve(words[0]).toString());
        command.environment().keySet().removeAll(List.of("HIVE_HOME", "HIVE_CONF_DIR", "HADOOP_CONF_DIR"));
        command.environment().put("SKEP_HOME", home.toString());
        return command;
    }
}
