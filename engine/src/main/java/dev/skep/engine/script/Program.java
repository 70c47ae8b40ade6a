package dev.skep.engine.script;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.plan.Script;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One running copy of a user's program, in a folder of its own that holds the files of `ADD FILE`.
///
/// Its errors go to a file, so it can never block on them.
final class Program {
    private static final int ERROR_BYTES_SHOWN = 4000;

    private final String name;
    private final StatementContext context;
    private final Path folder;
    private final Process process;
    private final Pipes pipes;
    private final ScriptInput input;
    private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();

    Program(Script script, List<Type> types, Execution execution) {
        name = String.join(" ", script.command());
        context = execution.context();
        try {
            folder = Files.createTempDirectory(Files.createDirectories(execution.spillFolder()), "script");
        } catch (IOException e) {
            throw new SkepException(
                            ErrorCode.SCRIPT_FAILED,
                            "The script '" + name + "' has no folder to run in: " + e.getMessage())
                    .causedBy(e);
        }
        try {
            process = start(script.command());
        } catch (IOException e) {
            deleteFolder();
            throw new SkepException(
                            ErrorCode.SCRIPT_NOT_STARTED,
                            "Unable to initialize custom script '" + name + "': " + e.getMessage(),
                            "The program must be on the PATH, or be added with ADD FILE. No shell reads the command.")
                    .causedBy(e);
        }
        pipes = new Pipes(process, context);
        input = new ScriptInput(script.input(), types, pipes, context.environment());
    }

    private Process start(List<String> command) throws IOException {
        Path work = Files.createDirectory(folder.resolve("work"));
        Map<String, String> settings = context.settings().values();
        for (Path added : context.environment().addedFiles()) {
            add(added, work);
        }
        List<String> words = new ArrayList<>(command);
        Path local = work.resolve(words.getFirst());
        if (Files.isRegularFile(local)) {
            words.set(0, local.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(work.toFile())
                .redirectError(folder.resolve("errors").toFile());
        settings.forEach((key, value) -> {
            if (!Secrets.isSecret(key) && !value.startsWith("jdbc:") && value.indexOf(0) < 0) {
                builder.environment().put(key.replaceAll("[^A-Za-z0-9]", "_"), value);
            }
        });
        builder.environment().merge("PATH", work.toString(), (path, own) -> path + File.pathSeparator + own);
        return builder.start();
    }

    /// A file is copied so that it can be made executable, as Hive makes it, without touching the user's own.
    private static void add(Path source, Path work) throws IOException {
        Path target = work.resolve(source.getFileName());
        if (Files.isDirectory(source)) {
            Files.createSymbolicLink(target, source);
        } else if (!Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING)
                .toFile()
                .setExecutable(true)) {
            throw new IOException("cannot make " + target + " executable");
        }
    }

    void write(Batch batch) {
        if (isReading()) {
            input.write(batch);
        }
    }

    /// A program may stop reading early, as `head` does. Its exit status tells whether that was a failure.
    boolean isReading() {
        return !pipes.isBroken();
    }

    void endInput() {
        input.finish();
    }

    /// The next whole lines of output. Null when there are none and the program is ready for more input, or, after
    /// [#endInput], when it has ended well.
    byte @Nullable [] nextLines() {
        for (byte[] block = pipes.receive(); block != null; block = pipes.receive()) {
            int end = block.length;
            while (end > 0 && block[end - 1] != '\n') {
                end--;
            }
            unfinishedLine.write(block, 0, end);
            byte[] lines = end == 0 ? null : takeLines();
            unfinishedLine.write(block, end, block.length - end);
            if (lines != null) {
                return lines;
            }
        }
        if (pipes.isClosed() || !process.isAlive()) {
            awaitSuccess();
        }
        return pipes.isClosed() && unfinishedLine.size() > 0 ? takeLines() : null;
    }

    private byte[] takeLines() {
        byte[] lines = unfinishedLine.toByteArray();
        unfinishedLine.reset();
        return lines;
    }

    private void awaitSuccess() {
        try {
            while (!process.waitFor(Pipes.CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                context.checkCancelled();
            }
        } catch (InterruptedException e) {
            throw Pipes.interrupted(e);
        }
        if (process.exitValue() != 0) {
            throw new SkepException(
                    ErrorCode.SCRIPT_FAILED,
                    "The script '" + name + "' ended with status " + process.exitValue(),
                    errors());
        }
    }

    private String errors() {
        Path file = folder.resolve("errors");
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - ERROR_BYTES_SHOWN));
            byte[] tail = in.readNBytes(ERROR_BYTES_SHOWN);
            return tail.length == 0
                    ? "It wrote nothing to its standard error."
                    : "Its standard error ends with:\n" + new String(tail, StandardCharsets.UTF_8).stripTrailing();
        } catch (IOException e) {
            return "Its standard error cannot be read: " + e.getMessage();
        }
    }

    void close() {
        kill();
        pipes.abandon();
        deleteFolder();
    }

    private void kill() {
        List<ProcessHandle> children = process.isAlive() ? process.descendants().toList() : List.of();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private void deleteFolder() {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList().reversed()) {
                Files.delete(file);
            }
        } catch (IOException | UncheckedIOException e) {
            context.tell("Could not remove " + folder + ": " + e.getMessage());
        }
    }
}
