package dev.skep.session;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.core.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/// Turns whatever a statement threw into an error for the user. The traces of Skep's own faults go to a file.
final class FailureLog {
    private final Path folder;

    FailureLog(Path folder) {
        this.folder = folder;
    }

    SkepException explain(Throwable failure, String statement, Settings settings) {
        return switch (failure) {
            case SkepException expected -> expected;
            case UncheckedIOException io ->
                new SkepException(ErrorCode.FILE_SYSTEM, "Input or output failed: " + io.getMessage()).causedBy(io);
            case OutOfMemoryError _ ->
                new SkepException(
                                ErrorCode.OUT_OF_MEMORY,
                                "The statement needs more memory than the Java heap has",
                                "Lower skep.memory.limit so that it spills sooner, or give Java a larger heap.")
                        .causedBy(failure);
            case StackOverflowError _ ->
                new SkepException(
                                ErrorCode.LIMIT_EXCEEDED,
                                "The statement is nested too deeply",
                                record(failure, statement, settings))
                        .causedBy(failure);
            default ->
                new SkepException(
                                ErrorCode.INTERNAL,
                                Secrets.mask("Internal error: " + failure, settings.values()),
                                "This is a fault in Skep. " + record(failure, statement, settings))
                        .causedBy(failure);
        };
    }

    /// Returns a sentence that says where the trace is.
    private String record(Throwable failure, String statement, Settings settings) {
        StringWriter entry = new StringWriter()
                .append(Instant.now().toString())
                .append('\n')
                .append(statement)
                .append('\n');
        failure.printStackTrace(new PrintWriter(entry));
        Path file = folder.resolve("errors-" + LocalDate.now(ZoneOffset.UTC) + ".log");
        try {
            Files.createDirectories(folder);
            Files.write(
                    file,
                    Secrets.mask(entry + "\n", settings.values()).getBytes(StandardCharsets.UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            return "The details are in " + file + ".";
        } catch (IOException e) {
            return "The details could not be written to " + file + ": " + e;
        }
    }
}
