package dev.skep.bench;

import dev.skep.core.Lists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench metastore`.
@Command(
        name = "metastore",
        description = "Times adding, listing and filtering partitions over Thrift, beside Hive's metastore.",
        showDefaultValues = true)
final class MetastoreRace implements Callable<Integer> {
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
        String skep = Bench.PROJECT.resolve("bin/skep").toString();
        List<String> serve = List.of(
                skep, "server", "--port", "0", "--web-port", "0", "--metastore-user", "admin", "--metastore-port");
        Map<String, Double> own = time(serve, "SKEP_HOME");
        Map<String, Double> theirs = hive == null ? Map.of() : time(List.of(hive), "HIVE_STATE");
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

    /// @param command lacks only the port
    /// @param variable names the server's folder
    private Map<String, Double> time(List<String> command, String variable)
            throws IOException, InterruptedException, TException {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (TemporaryFolder work = TemporaryFolder.create()) {
            Path log = work.path().resolve("log");
            ProcessBuilder builder = new ProcessBuilder(Lists.concat(command, List.of(Integer.toString(port))))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().put(variable, work.path().resolve("state").toString());
            Process server = builder.start();
            try {
                while (server.isAlive()) {
                    if (MetastoreWork.runIfListening(port, count) instanceof Map<String, Double> seconds) {
                        return seconds;
                    }
                    Thread.sleep(200);
                }
                throw new IOException(command.getFirst() + " did not start: " + Files.readString(log));
            } finally {
                server.destroy();
                server.waitFor();
            }
        }
    }
}
