package dev.skep.hadoop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// A program that a test talks to on the loopback interface.
final class Server implements AutoCloseable {
    /// ABFS chooses the blob service by this part of the name.
    static final String AZURE_HOST = "skeptest.blob.core.windows.net.localhost";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;

    Server(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        log = folder.resolve("server.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /// Fills the file that the tests' JVM has in place of DNS, so that no name leads off this machine.
    static void resolveOnlyLoopback() throws IOException, InterruptedException {
        Files.writeString(
                Path.of(System.getProperty("jdk.net.hosts.file")),
                "127.0.0.1 localhost " + AZURE_HOST + " " + output("uname", "-n") + "\n");
    }

    /// The path of a server's program, which is fetched on first use.
    static String install(String name) throws IOException, InterruptedException {
        return output("../../peers/install", name);
    }

    private static String output(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed");
        }
        return output.strip();
    }

    /// Different ports that are free now.
    static int[] freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        int[] ports = new int[count];
        for (int i = 0; i < count; i++) {
            sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            ports[i] = sockets.getLast().getLocalPort();
        }
        for (ServerSocket socket : sockets) {
            socket.close();
        }
        return ports;
    }

    void awaitLog(String text) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!Files.readString(log).contains(text)) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                throw new IOException("The server did not start:\n" + Files.readString(log));
            }
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
