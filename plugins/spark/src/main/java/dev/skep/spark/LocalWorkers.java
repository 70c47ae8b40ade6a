package dev.skep.spark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.LocalSparkCluster;

/// The master and workers of `local-cluster`, in a process that ends with this one. Spark would run them here, but they
/// take their folder and their address from the environment, which a process cannot change for itself.
public final class LocalWorkers implements AutoCloseable {
    /// @param megabytes and `cores` are those of each worker
    record Size(int workers, int cores, int megabytes) {}

    private final Process process;
    private final String master;

    /// @param folder serves as `SPARK_HOME`
    /// @param secret keeps the machine's other users from running their programs on the workers
    LocalWorkers(Size size, Path folder, String secret) throws IOException {
        Files.createSymbolicLink(folder.resolve("jars"), Folders.plugin());
        Path log = folder.resolve("workers.log");
        ProcessBuilder command = new ProcessBuilder(
                        // Ctrl-C reaches all of a terminal's processes, and is meant only for the statement.
                        "/bin/sh",
                        "-c",
                        "trap '' INT; exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        Path.of("jars", "*").toString(),
                        LocalWorkers.class.getName(),
                        Integer.toString(size.workers),
                        Integer.toString(size.cores),
                        Integer.toString(size.megabytes))
                .directory(folder.toFile())
                .redirectError(log.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("SPARK_"));
        command.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        folder.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        SparkSettings.LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME",
                        SparkSettings.LOOPBACK));
        this.process = command.start();
        process.outputWriter(StandardCharsets.UTF_8).append(secret).append('\n').flush();
        String address = process.inputReader(StandardCharsets.UTF_8).readLine();
        if (address == null || !address.startsWith("spark://")) {
            close();
            throw new IOException("The workers did not start: " + firstFailure(log));
        }
        this.master = address;
    }

    String master() {
        return master;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public void close() {
        List<ProcessHandle> executors = process.descendants().toList();
        // They hold nothing that is worth the seconds of an orderly end.
        process.destroyForcibly();
        executors.forEach(ProcessHandle::destroyForcibly);
        // Until then it may still make something in the folder, which is deleted next.
        try {
            process.waitFor();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static String firstFailure(Path log) throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.contains("Error") || line.contains("Exception"))
                .findFirst()
                .orElse("no reason was given");
    }

    /// Reads the secret, prints the master's address, and runs until its input ends.
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        SparkConf conf = new SparkConf(false)
                .set("spark.authenticate", "true")
                .set(SparkSettings.SECRET, input.readLine())
                .set("spark.ui.killEnabled", "false")
                .set("spark.master.ui.decommission.allow.mode", "DENY");
        try {
            String[] masters = LocalSparkCluster.apply(
                            Integer.parseInt(arguments[0]),
                            Integer.parseInt(arguments[1]),
                            Integer.parseInt(arguments[2]),
                            conf)
                    .start();
            System.out.println(masters[0]);
            var _ = input.readLine();
        } catch (Throwable e) {
            System.err.println(e);
        } finally {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Folders.delete(Path.of(System.getenv("SPARK_HOME")));
            Runtime.getRuntime().halt(0);
        }
    }
}
