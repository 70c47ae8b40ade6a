package dev.skep.cli.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Where results and messages go.
///
/// @param out not buffered, and not a `PrintStream`, which would hide a full disk or a closed pipe
public record Streams(OutputStream out, PrintStream err) {
    /// What a process that SIGPIPE ended reports.
    private static final int BROKEN_PIPE = 141;

    public static Streams standard() {
        return new Streams(
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8));
    }

    public void print(String text) {
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Returns the exit code. A reader that has had enough, such as `head`, is no error to speak of.
    public int reportOutputFailure(@Nullable IOException failure) {
        String reason = failure == null ? null : failure.getMessage();
        if ("Broken pipe".equals(reason)) {
            return BROKEN_PIPE;
        }
        SkepException error = new SkepException(ErrorCode.FILE_SYSTEM, "Cannot write the results: " + reason);
        err.print(ErrorReport.of(error));
        return ErrorReport.exitCode(error);
    }
}
