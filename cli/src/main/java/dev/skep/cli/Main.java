package dev.skep.cli;

import dev.skep.cli.shell.ErrorReport;
import dev.skep.cli.shell.Streams;
import dev.skep.core.error.SkepException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;

/// The entry point of `skep`, `hive`, `beeline`, `hadoop` and `hdfs`.
public final class Main {
    /// How long a signal waits for the statement to stop and for its files to be cleared away.
    private static final Duration CLEAN_UP_WAIT = Duration.ofSeconds(10);

    private Main() {}

    /// @param arguments the name by which the launcher was called, and then the user's arguments
    public static void main(String[] arguments) {
        String name = arguments[0];
        List<String> rest = List.of(arguments).subList(1, arguments.length);
        Streams streams = Streams.standard();
        int exitCode;
        try {
            exitCode = switch (name) {
                case "hadoop", "hdfs" -> HadoopCommand.run(name, rest, streams);
                case "beeline" -> BeelineCommand.run(rest, streams);
                default ->
                    switch (rest.isEmpty() ? "" : rest.getFirst()) {
                        case "server" -> ServerCommand.run(rest.subList(1, rest.size()), streams);
                        case "metastore" -> MetastoreCommand.run(rest.subList(1, rest.size()), streams);
                        case "backup", "restore" ->
                            BackupCommand.run(rest.getFirst(), rest.subList(1, rest.size()), streams);
                        case "check" -> CheckCommand.run(rest.subList(1, rest.size()), streams);
                        case "status" -> StatusCommand.run(rest.subList(1, rest.size()), streams);
                        case "user" -> UserCommand.run(rest.subList(1, rest.size()), streams);
                        default -> ShellCommand.run(name, rest, streams);
                    };
            };
        } catch (SkepException e) {
            streams.err().print(ErrorReport.of(e));
            exitCode = ErrorReport.exitCode(e);
        } catch (UncheckedIOException e) {
            exitCode = streams.reportOutputFailure(e.getCause());
        }
        System.exit(exitCode);
    }

    /// On Ctrl-C or `kill`, runs `cleanUp`. The wait for it is bounded because a statement may be stuck on a pipe that
    /// nobody reads, or on a server that does not answer.
    static void onSignal(Runnable cleanUp) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Thread.ofPlatform().daemon().start(cleanUp).join(CLEAN_UP_WAIT);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }));
    }
}
