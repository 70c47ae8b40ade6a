package dev.skep.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// A server that a script in `peers` runs on a free loopback port, until this is closed or the tests end.
public final class Peer implements AutoCloseable {
    private final Process process;
    private final int port;

    private Peer(Process process, int port) {
        this.process = process;
        this.port = port;
    }

    /// Runs `peers/SCRIPT ARGUMENT PORT`, which prints `ready` and ends with its standard input.
    public static Peer start(String script, String argument) {
        try {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            Process process = new ProcessBuilder(script(script).toString(), argument, Integer.toString(port))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            if (!"ready".equals(process.inputReader(StandardCharsets.UTF_8).readLine())) {
                throw new IllegalStateException("peers/" + script + " " + argument + " did not start");
            }
            return new Peer(process, port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Returns the program that `peers/install` fetches under `name`.
    public static Path install(String name) throws IOException {
        Process process = new ProcessBuilder(script("install").toString(), name)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String program = process.inputReader().readLine();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("peers/install " + name + " failed");
        }
        return Path.of(program);
    }

    /// A script of the project that the benchmark names, or else that the working folder lies in.
    public static Path script(String name) {
        Path start = Path.of(System.getProperty("bench.project", "")).toAbsolutePath();
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve("peers/install"))) {
                return folder.resolve("peers").resolve(name);
            }
        }
        throw new IllegalStateException("The tests must run within the project's folder");
    }

    /// Sends a line to a peer that answers with lines and then `#ok`, or `#failed` and a reason.
    public synchronized List<String> ask(String line) {
        try {
            process.outputWriter(StandardCharsets.UTF_8)
                    .append(line)
                    .append('\n')
                    .flush();
            List<String> lines = new ArrayList<>();
            for (String answer = readLine(); !answer.equals("#ok"); answer = readLine()) {
                if (answer.startsWith("#failed")) {
                    throw new IllegalStateException(line + " " + answer);
                }
                lines.add(answer);
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String readLine() throws IOException {
        return Objects.requireNonNullElse(
                process.inputReader(StandardCharsets.UTF_8).readLine(), "#failed The peer has ended");
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process.onExit().join();
    }
}
