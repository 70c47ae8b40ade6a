package dev.skep.bench.engine;

import dev.skep.testkit.HiveDriver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;

/// Skep's server or HiveServer2 in a process of its own, on loopback, reached through Hive's JDBC driver.
public final class ServerProcess implements AutoCloseable {
    /// Options that keep Hive from answering out of its result cache or its statistics.
    public static final List<String> HIVE_DOES_THE_WORK = List.of(
            "--hiveconf",
            "hive.query.results.cache.enabled=false",
            "--hiveconf",
            "hive.compute.query.using.stats=false");

    private static final Duration LONGEST_START = Duration.ofMinutes(10);
    private static final HiveDriver DRIVER = new HiveDriver("4.0.1");

    private final Process process;
    private final int port;
    private final int webPort;
    private final Path passwordFile;

    private ServerProcess(ProcessBuilder command, int port, int webPort, Path folder)
            throws IOException, InterruptedException {
        Path log = Files.createDirectories(folder).resolve("server.log");
        this.webPort = webPort;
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

    /// As users run it: with passwords, and so with every statement checked. Its home is `home` in the folder.
    public static ServerProcess skep(Path folder) throws IOException, InterruptedException {
        int port = freePort();
        int webPort = freePort();
        return new ServerProcess(
                Launcher.command(
                        folder.resolve("home"), "skep", "server", "--port", "" + port, "--web-port", "" + webPort),
                port,
                webPort,
                folder);
    }

    public static ServerProcess hive(Path program, Path folder) throws IOException, InterruptedException {
        int port = freePort();
        ProcessBuilder command = new ProcessBuilder(
                program.toAbsolutePath().toString(),
                "--hiveconf",
                "hive.server2.thrift.bind.host=127.0.0.1",
                "--hiveconf",
                "hive.server2.thrift.port=" + port);
        command.command().addAll(HIVE_DOES_THE_WORK);
        command.environment().put("HIVE_STATE", folder.resolve("state").toString());
        return new ServerProcess(command, port, 0, folder);
    }

    public String jdbcUrl() {
        return "jdbc:hive2://127.0.0.1:" + port + "/default";
    }

    public Path passwordFile() {
        return passwordFile;
    }

    /// That of `admin`.
    public String password() throws IOException {
        return Files.exists(passwordFile) ? Files.readString(passwordFile).strip() : "none";
    }

    public Connection connect() throws SQLException, IOException {
        return DRIVER.connect(jdbcUrl(), "admin", password());
    }

    /// A call of Skep's JSON API.
    public HttpRequest.Builder request(String path, String user, String password) {
        byte[] login = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + webPort + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    }

    /// The bytes of the heap that a full collection leaves.
    public long liveBytes() throws IOException {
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

    public long residentBytes() throws IOException {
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

    public static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }
}
