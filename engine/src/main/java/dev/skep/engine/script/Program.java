package dev.skep.engine.script;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.formats.InputFile;
import dev.skep.plan.Script;
import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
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
/// Its output and errors go to files, so it can never block on them, and no thread has to drain them.
final class Program {
    private static final int ERROR_BYTES_SHOWN = 4000;
    private static final long CANCEL_CHECK_MILLIS = 50;

    private final String name;
    private final StatementContext context;
    private final Path folder;
    private final Process process;
    private final Pipe pipe;
    private final ScriptInput input;
    private @Nullable FileChannel output;

    Program(Script script, List<Type> types, Execution execution) {
        name = String.join(" ", script.command());
        context = execution.context();
        try {
            folder = Files.createTempDirectory(Files.createDirectories(execution.spillFolder()), "script");
        } catch (IOException e) {
            throw failure("has no folder to run in", e);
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
        pipe = new Pipe(process.getOutputStream());
        input = new ScriptInput(script.input(), types, pipe, context.environment());
        Thread.ofVirtual().start(this::stopIfCancelled);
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
                .redirectOutput(folder.resolve("output").toFile())
                .redirectError(folder.resolve("errors").toFile());
        settings.forEach((key, value) -> {
            if (!Secrets.isSecret(key) && value.indexOf(0) < 0) {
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

    /// The statement's threads may be blocked on a program that reads nothing, so another has to end it.
    private void stopIfCancelled() {
        try {
            while (!process.waitFor(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                context.checkCancelled();
            }
        } catch (SkepException | InterruptedException _) {
            kill();
        }
    }

    /// False once the program has stopped reading.
    boolean write(Batch batch) {
        input.write(batch);
        return !pipe.broken;
    }

    /// Waits for the program to end, and returns what it wrote.
    InputFile finish() {
        input.finish();
        int status = process.onExit().join().exitValue();
        context.checkCancelled();
        try {
            if (status != 0) {
                throw new SkepException(
                        ErrorCode.SCRIPT_FAILED, "The script '" + name + "' ended with status " + status, errors());
            }
            output = FileChannel.open(folder.resolve("output"));
            return new Output(output, output.size());
        } catch (IOException e) {
            throw failure("left no output to read", e);
        }
    }

    private String errors() throws IOException {
        try (FileChannel file = FileChannel.open(folder.resolve("errors"))) {
            int count = (int) Math.min(file.size(), ERROR_BYTES_SHOWN);
            byte[] tail = new Output(file, file.size()).read(file.size() - count, count);
            return count == 0
                    ? "It wrote nothing to its standard error."
                    : "Its standard error ends with:\n" + new String(tail, StandardCharsets.UTF_8).stripTrailing();
        }
    }

    void close() {
        kill();
        try {
            if (output != null) {
                output.close();
            }
        } catch (IOException e) {
            context.tell("Could not close the output of '" + name + "': " + e.getMessage());
        }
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

    private SkepException failure(String problem, IOException cause) {
        return new SkepException(
                        ErrorCode.SCRIPT_FAILED, "The script '" + name + "' " + problem + ": " + cause.getMessage())
                .causedBy(cause);
    }

    /// A program may stop reading early, as `head` does. Its exit status tells whether that was a failure.
    private static final class Pipe extends FilterOutputStream {
        boolean broken;

        Pipe(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            try {
                out.write(bytes, from, length);
            } catch (IOException _) {
                broken = true;
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException _) {
                broken = true;
            }
        }
    }

    private record Output(FileChannel file, long length) implements InputFile {
        @Override
        public String name() {
            return "the output of a script";
        }

        @Override
        public void read(long position, byte[] target, int offset, int count) {
            ByteBuffer buffer = ByteBuffer.wrap(target, offset, count);
            try {
                while (buffer.hasRemaining()) {
                    if (file.read(buffer, position + buffer.position() - offset) < 0) {
                        throw damaged("it ends too early");
                    }
                }
            } catch (IOException e) {
                throw damaged(e);
            }
        }
    }
}
