package dev.skep.functions.context;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.Example;
import dev.skep.functions.row.Constant;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/// Looks strings up in a file on the machine's disk.
public final class FileLines {
    private static final long MOST_BYTES = 256 << 20;

    private final Set<String> lines;

    public FileLines(String name, Environment environment) {
        try {
            Path file = environment.addedFiles().stream()
                    .filter(added -> added.endsWith(name))
                    .findFirst()
                    .orElse(Path.of(name.startsWith("file://") ? name.substring("file://".length()) : name));
            if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
                throw unreadable(name);
            }
            lines = new HashSet<>(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .toList());
        } catch (IOException | java.nio.file.InvalidPathException e) {
            throw unreadable(name).causedBy(e);
        }
    }

    @Scalar(
            name = "in_file",
            doc =
                    "Whether `text` is a whole line of `file`, which is on the machine's disk or was added with `ADD FILE`.")
    @Example(sql = "in_file('gull', NULL)", result = "NULL")
    public static boolean contains(String text, @Constant @Parsed FileLines file) {
        return file.lines.contains(text);
    }

    private static SkepException unreadable(String name) {
        return new SkepException(
                ErrorCode.FILE_SYSTEM,
                "in_file cannot read " + name,
                "It takes a plain file of at most 256 MB on the machine's disk.");
    }
}
