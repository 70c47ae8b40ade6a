package dev.skep.cli.shell;

import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// The text of an error: the `FAILED:` line, the statement's line with a mark under the place, and the hint.
public final class ErrorReport {
    /// Generated SQL can be one line of megabytes, of which this much is shown on each side of the place.
    private static final int REACH = 70;

    private ErrorReport() {}

    public static String of(SkepException error) {
        return "FAILED: " + placed(error, null).headline() + "\n" + hint(error);
    }

    /// @param firstLine the line of the script on which the statement starts
    /// @param file the script, unless it came from an argument, a pipe or the keyboard
    static String of(SkepException error, String statement, int firstLine, @Nullable Path file) {
        Position position = error.position();
        StringBuilder report = new StringBuilder("FAILED: ");
        if (position == null) {
            report.append(error.headline()).append('\n');
        } else {
            Position inScript = new Position(firstLine + position.line() - 1, position.column(), position.length());
            report.append(placed(error, inScript).headline()).append('\n');
            String[] lines = statement.split("\n", position.line() + 1);
            if (position.line() <= lines.length) {
                appendPlace(lines[position.line() - 1].stripTrailing(), position, report);
            }
        }
        report.append(hint(error));
        if (file != null) {
            report.append("In the statement at ")
                    .append(file)
                    .append(':')
                    .append(firstLine)
                    .append('\n');
        }
        return report.toString();
    }

    private static SkepException placed(SkepException error, @Nullable Position position) {
        return new SkepException(error.code(), position, error.getMessage(), null);
    }

    private static String hint(SkepException error) {
        return error.hint() == null ? "" : "Hint: " + error.hint() + "\n";
    }

    private static void appendPlace(String line, Position position, StringBuilder report) {
        int start = Math.min(position.column(), line.length());
        int from = Math.max(0, start - REACH);
        int to = Math.min(line.length(), start + REACH);
        String before = (from > 0 ? "..." : "") + line.substring(from, start);
        String marked = line.substring(start, Math.min(to, start + position.length()));
        report.append("  ").append(before).append(line, start, to).append(to < line.length() ? "...\n  " : "\n  ");
        // Tabs are kept, so that the mark lines up however wide they are shown.
        before.codePoints().forEach(c -> report.append(c == '\t' ? "\t" : " ".repeat(DisplayWidth.of(c))));
        report.append("^".repeat(Math.max(1, DisplayWidth.of(marked)))).append('\n');
    }

    /// Hive's: the error number modulo 256, which is never 0 here.
    public static int exitCode(SkepException error) {
        return Math.max(1, error.code().number() % 256);
    }
}
