package dev.skep.cli;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.run.Refusals;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;

/// Reads the passwords that commands are given.
final class Passwords {
    private Passwords() {}

    /// The file's first line.
    static String inFile(String file) {
        try {
            return withoutMark(
                    Files.readString(Path.of(file)).lines().findFirst().orElse(""));
        } catch (IOException | InvalidPathException e) {
            throw new SkepException(ErrorCode.INVALID_SETTING, "Cannot read the password file: " + e).causedBy(e);
        }
    }

    /// Asks twice at a terminal. Without one, it is the first line of the standard input.
    @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
    static String askNew(String user) {
        Console console = System.console();
        if (console != null && console.isTerminal()) {
            char[] first = console.readPassword("Password for %s: ", user);
            if (first == null || !Arrays.equals(first, console.readPassword("Again: "))) {
                throw Refusals.invalid(null, "The passwords differ");
            }
            return new String(first);
        }
        try {
            String line = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
            if (line == null) {
                throw Refusals.invalid(null, "No password was given", "Pipe one in, or add --random.");
            }
            return withoutMark(line);
        } catch (IOException e) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "Cannot read the password: " + e.getMessage()).causedBy(e);
        }
    }

    /// Some editors start a file with a byte order mark.
    private static String withoutMark(String line) {
        return line.startsWith("\uFEFF") ? line.substring(1) : line;
    }
}
