package dev.skep.bench.server;

import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.engine.Launcher;
import dev.skep.bench.engine.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench metastore`.
@Command(
        name = "metastore",
        description = "Times adding, listing and filtering partitions over Thrift, beside Hive's metastore.",
        showDefaultValues = true)
public final class MetastoreRace implements Callable<Integer> {
    @Option(names = "--count", description = "Partitions; a multiple of 1,000.")
    private int count = 50_000;

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            description =
                    "Starts Hive's metastore on the port that it is given, with its state in the folder HIVE_STATE.")
    private @Nullable String hive;

    @Override
    public Integer call() throws IOException, InterruptedException, TException {
        if (count < MetastoreWork.BATCH || count % MetastoreWork.BATCH != 0) {
            throw new IllegalArgumentException("--count must be a multiple of " + MetastoreWork.BATCH);
        }
        Map<String, Double> own = time((home, port) -> Launcher.command(
                home,
                "skep",
                "server",
                "--port",
                "0",
                "--web-port",
                "0",
                "--metastore-user",
                "admin",
                "--metastore-port",
                port));
        Map<String, Double> theirs = hive == null ? Map.of() : time(this::hiveMetastore);
        System.out.printf(
                Locale.ROOT,
                "%-44s %9s %9s %7s%n",
                String.format(Locale.ROOT, "%,d partitions, in seconds", count),
                "Skep",
                "Hive",
                "Ratio");
        own.forEach((step, seconds) -> {
            System.out.printf(Locale.ROOT, "%-44s %9.3f", step, seconds);
            if (theirs.get(step) instanceof Double other) {
                System.out.printf(Locale.ROOT, " %9.3f %6.1fx", other, other / seconds);
            }
            System.out.println();
        });
        return 0;
    }

    private ProcessBuilder hiveMetastore(Path state, String port) {
        ProcessBuilder command = new ProcessBuilder(hive, port);
        command.environment().put("HIVE_STATE", state.toString());
        return command;
    }

    /// @param command starts a server, given its folder and its port
    private Map<String, Double> time(BiFunction<Path, String, ProcessBuilder> command)
            throws IOException, InterruptedException, TException {
        int port = ServerProcess.freePort();
        try (TemporaryFolder work = TemporaryFolder.create()) {
            Path log = work.path().resolve("log");
            Process server = command.apply(work.path().resolve("state"), Integer.toString(port))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                while (server.isAlive()) {
                    if (MetastoreWork.runIfListening(port, count) instanceof Map<String, Double> seconds) {
                        return seconds;
                    }
                    Thread.sleep(200);
                }
                throw new IOException("The metastore did not start: " + Files.readString(log));
            } finally {
                server.destroy();
                server.waitFor();
            }
        }
    }
}
