package dev.skep.cli.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Outcome;
import dev.skep.session.Session;
import dev.skep.session.settings.ShellSettings;
import dev.skep.sql.ScriptSplitter;
import dev.skep.sql.ScriptSplitter.Piece;
import dev.skep.sql.ScriptText;
import dev.skep.sql.SqlParser;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs scripts on a session. `source`, `!command`, `exit` and `quit` are its own; the rest are the session's.
///
/// Each `run` method returns an exit code: 0, or that of the error at which it stopped.
public final class Shell {
    /// Hive's exit code for a script that cannot be read.
    private static final int UNREADABLE = 3;

    private static final int DEEPEST_SOURCE = 100;

    private final Session session;
    private final Streams streams;
    private final ExternalCommands commands;
    private Display display;
    private boolean silent;
    private boolean echo;
    private boolean exited;
    private int sourceDepth;
    private volatile boolean interrupted;

    public Shell(Session session, Streams streams) {
        this.session = session;
        this.streams = streams;
        this.commands = new ExternalCommands();
        this.display = statement -> new TabbedOutput(session, streams, statement);
    }

    /// Leaves out `OK` and timings whatever the settings say, as for the scripts that run at the start.
    public void setSilent(boolean silent) {
        this.silent = silent;
    }

    /// Shows each statement before it runs.
    public void setEcho(boolean echo) {
        this.echo = echo;
    }

    /// From now on a person is at the keyboard, which external commands may read.
    public void attachTerminal(Display terminal) {
        display = terminal;
        commands.shareInput();
    }

    /// Whether `exit` or `quit` has been run.
    public boolean hasExited() {
        return exited;
    }

    public static boolean isExit(String statement) {
        return statement.equalsIgnoreCase("exit") || statement.equalsIgnoreCase("quit");
    }

    /// From any thread: cancels the running statement and skips those after it, until [#resume].
    public void interrupt() {
        interrupted = true;
        session.cancel();
        commands.stop();
    }

    public void resume() {
        interrupted = false;
    }

    public int runText(String script) {
        return runPieces(ScriptSplitter.split(script), null);
    }

    /// @param name a path on this machine, or a `file:` address
    public int runFile(String name) {
        Path file = Path.of(name.startsWith("file:") ? name.replaceFirst("^file:(//)?", "") : name);
        try (InputStream in = new FileInputStream(file.toFile())) {
            return runStream(in, file);
        } catch (IOException e) {
            return unreadable(e);
        }
    }

    /// Runs each statement as soon as it has arrived.
    public int runPipe(InputStream in) {
        try {
            return runStream(in, null);
        } catch (IOException e) {
            return unreadable(e);
        }
    }

    private int unreadable(IOException e) {
        streams.err().println("FAILED: Could not open input file for reading. " + e.getMessage());
        return UNREADABLE;
    }

    private int runStream(InputStream in, @Nullable Path file) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        ScriptSplitter splitter = new ScriptSplitter();
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            int exitCode = runPieces(splitter.addLine(line), file);
            if (exitCode != 0 || exited) {
                return exitCode;
            }
        }
        return runPieces(splitter.finish().map(List::of).orElse(List.of()), file);
    }

    private int runPieces(List<Piece> pieces, @Nullable Path file) {
        for (Piece piece : pieces) {
            int exitCode = interrupted ? 0 : runPiece(piece, file);
            if (interrupted) {
                return ErrorCode.CANCELLED.number();
            }
            if (exited || exitCode != 0 && !session.settings().get(ShellSettings.IGNORE_ERRORS)) {
                return exitCode;
            }
        }
        return 0;
    }

    private int runPiece(Piece piece, @Nullable Path file) {
        String text = piece.text();
        if (text.indexOf('\uFFFD') >= 0) {
            streams.err()
                    .println("WARNING: The statement at line " + piece.line()
                            + " holds bytes that are not UTF-8. Save the script as UTF-8.");
        }
        try {
            if (echo) {
                streams.err().println(session.substitute(text));
            }
            if (isExit(text)) {
                exited = true;
                return 0;
            }
            if (text.startsWith("!")) {
                return external(session.substitute(text.substring(1)));
            }
            if (ScriptText.wordAt(text, 0).equals("source")) {
                return source(
                        session.substitute(text.substring("source".length())).strip());
            }
            execute(text);
            return 0;
        } catch (SkepException e) {
            streams.err().print(ErrorReport.of(e, session.lastStatement(), piece.line(), file));
            return ErrorReport.exitCode(e);
        }
    }

    private int external(String command) {
        int exitCode = commands.run(ScriptText.words(command));
        if (exitCode != 0) {
            streams.err().println("FAILED: Command failed with exit code = " + exitCode);
        }
        return exitCode;
    }

    private int source(String name) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw new SkepException(ErrorCode.SYNTAX, "source names no file", "For example: source setup.hql;");
        }
        if (sourceDepth == DEEPEST_SOURCE) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Scripts source one another more than " + DEEPEST_SOURCE + " deep",
                    "Does " + name + " source itself?");
        }
        sourceDepth++;
        try {
            return runFile(
                    ScriptText.isQuote(name.charAt(0)) ? ScriptText.words(name).getFirst() : name);
        } finally {
            sourceDepth--;
        }
    }

    private void execute(String statement) {
        long start = System.nanoTime();
        Display.Output output = display.open(statement);
        Outcome outcome = null;
        try {
            outcome = session.execute(statement, output);
        } finally {
            output.finish(outcome != null);
        }
        if (!silent
                && !SqlParser.isCommand(session.lastStatement())
                && !session.settings().get(ShellSettings.SILENT)) {
            streams.err().print(summary(outcome, System.nanoTime() - start));
        }
    }

    private static String summary(Outcome outcome, long nanos) {
        String rows = outcome.rows() == 0
                ? ""
                : (outcome.hasResult() ? ", Fetched: " : ", Affected: ") + outcome.rows() + " row(s)";
        return "OK\nTime taken: " + BigDecimal.valueOf(nanos / 1_000_000, 3) + " seconds" + rows + "\n";
    }
}
