package dev.skep.bench;

import dev.skep.testkit.HiveDriver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/// Skep's server or HiveServer2 in a process of its own, on loopback, reached through Hive's JDBC driver.
final class ServerProcess implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(10);

    private final HiveDriver driver;
    private final Process process;
    private final int port;
    private final Path passwordFile;

    private ServerProcess(HiveDriver driver, ProcessBuilder command, int port, Path folder)
            throws IOException, InterruptedException {
        Path log = Files.createDirectories(folder).resolve("server.log");
        this.driver = driver;
        this.port = port;
        this.passwordFile = folder.resolve("home/admin-password");
        this.process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        long start = System.nanoTime();
        while (!answers()) {
            if (!process.isAlive() || System.nanoTime() - start > LONGEST_START.toNanos()) {
                close();
                throw new IOException(command.command().getFirst() + " did not start:\n" + Files.readString(log));
            }
            Thread.sleep(Duration.ofMillis(500));
        }
    }

    static HiveDriver driver() {
        return new HiveDriver(Bench.PROJECT.resolve("peers/install"), "4.0.1");
    }

    /// As users run it: with passwords, and so with every statement checked.
    static ServerProcess skep(HiveDriver driver, Path folder) throws IOException, InterruptedException {
        int port = freePort();
        return new ServerProcess(driver, skepCommand(folder.resolve("home"), port), port, folder);
    }

    static ProcessBuilder skepCommand(Path home, int port) {
        ProcessBuilder command = new ProcessBuilder(
                Bench.PROJECT.resolve("bin/skep").toString(), "server", "--port", "" + port, "--web-port", "0");
        command.environment().keySet().removeAll(List.of("HIVE_HOME", "HIVE_CONF_DIR", "HADOOP_CONF_DIR"));
        command.environment().put("SKEP_HOME", home.toString());
        return command;
    }

    /// It is kept from answering out of its result cache or its statistics.
    static ServerProcess hive(HiveDriver driver, Path program, Path folder) throws IOException, InterruptedException {
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(
                program.toAbsolutePath().toString(),
                "--hiveconf",
                "hive.server2.thrift.bind.host=127.0.0.1",
                "--hiveconf",
                "hive.server2.thrift.port=" + port,
                "--hiveconf",
                "hive.query.results.cache.enabled=false",
                "--hiveconf",
                "hive.compute.query.using.stats=false");
        command.environment().put("HIVE_STATE", folder.resolve("state").toString());
        return new ServerProcess(driver, command, port, folder);
    }

    Connection connect() throws SQLException, IOException {
        String password =
                Files.exists(passwordFile) ? Files.readString(passwordFile).strip() : "none";
        return driver.connect("jdbc:hive2://127.0.0.1:" + port + "/default", "admin", password);
    }

    /// The bytes of the heap that a full collection leaves.
    long liveBytes() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        List<String> lines = new ProcessBuilder(jcmd, "" + process.pid(), "GC.class_histogram")
                .start()
                .inputReader()
                .lines()
                .toList();
        if (lines.isEmpty() || !lines.getLast().startsWith("Total")) {
            throw new IOException("jcmd could not measure the server's heap: " + lines);
        }
        // The collector leaves some dead space in place, as filler objects.
        return lines.stream()
                .map(line -> line.strip().split("\\s+", -1))
                .filter(fields -> fields[0].matches("\\d+:") && fields.length > 3 && !fields[3].contains(".vm.Filler"))
                .mapToLong(fields -> Long.parseLong(fields[2]))
                .sum();
    }

    long residentBytes() throws IOException {
        return Long.parseLong(new ProcessBuilder("ps", "-o", "rss=", "-p", "" + process.pid())
                        .start()
                        .inputReader()
                        .readLine()
                        .strip())
                << 10;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private boolean answers() throws IOException {
        try (var _ = connect()) {
            return true;
        } catch (SQLException _) {
            return false;
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }
}
