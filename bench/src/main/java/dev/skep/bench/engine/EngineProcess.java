package dev.skep.bench.engine;

import dev.skep.bench.data.BenchQuery;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A [Worker] as the benchmark sees it. One that dies or overruns is replaced before the next query.
public final class EngineProcess implements AutoCloseable {
    private record Running(Process process, Link link) {}

    private final Contender contender;
    private final Path workFolder;
    private final Duration timeout;
    private @Nullable Running running;

    /// @param workFolder the caller deletes it afterwards
    public EngineProcess(Contender contender, Path workFolder, Duration timeout) {
        this.contender = contender;
        this.workFolder = workFolder;
        this.timeout = timeout;
    }

    public String name() {
        return contender.name();
    }

    public Answer run(BenchQuery query) throws IOException {
        if (running == null) {
            running = start();
        }
        Process process = running.process;
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS));
        try {
            return ask(running.link, contender.sql(query).replace("{work}", workFolder.toString()));
        } catch (IOException _) {
            close();
            return new Answer.Failed("the process died, or took more than " + timeout.toSeconds() + " s");
        } finally {
            watchdog.cancel(false);
        }
    }

    /// The most that the process has had resident, in Linux's words; nothing on other systems.
    public Optional<String> peakMemory() throws IOException {
        return running == null ? Optional.empty() : peakMemory(running.process);
    }

    public static Optional<String> peakMemory(Process process) throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        return Files.exists(status)
                ? Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith("VmHWM:"))
                        .map(line -> line.substring("VmHWM:".length()).strip())
                        .findFirst()
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        if (running != null) {
            running.link.close();
            running.process.onExit().join();
            running = null;
        }
    }

    private Running start() throws IOException {
        Path folder = Files.createTempDirectory(workFolder, "w");
        Path socket = folder.resolve("socket");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(contender.jvmOptions());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
        command.addAll(List.of(socket.toString(), folder.resolve("home").toString()));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
            Process process = new ProcessBuilder(command).inheritIO().start();
            Link link = accept(server, process);
            link.send(contender);
            for (String statement : contender.setup()) {
                if (ask(link, statement) instanceof Answer.Failed(String message)) {
                    link.close();
                    throw new IOException(name() + " failed on " + statement + ": " + message);
                }
            }
            return new Running(process, link);
        }
    }

    /// Interrupting the wait is what ends it if the JVM refuses to start.
    private Link accept(ServerSocketChannel server, Process process) throws IOException {
        CompletableFuture<Void> alarm = process.onExit().thenRun(Thread.currentThread()::interrupt);
        try {
            return new Link(server.accept());
        } catch (IOException e) {
            throw new IOException("The process of " + name() + " did not start", e);
        } finally {
            alarm.cancel(false);
        }
    }

    private static Answer ask(Link link, String sql) throws IOException {
        link.send(sql);
        return link.receive(Answer.class);
    }
}
