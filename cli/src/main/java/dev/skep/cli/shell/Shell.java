package dev.skep.cli.shell;

import dev.skep.core.error.SkepException;
import dev.skep.session.Outcome;
import dev.skep.session.Session;
import dev.skep.session.settings.ShellSettings;
import dev.skep.sql.ScriptSplitter;
import dev.skep.sql.ScriptSplitter.Piece;
import dev.skep.sql.ScriptText;
import dev.skep.sql.SqlParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The personality of `hive` and `skep`: it runs scripts on a session, and `!command` starts a program.
public final class Shell extends ScriptRunner {
    /// Hive's exit code for a script that cannot be read.
    private static final int UNREADABLE = 3;

    private final String name;
    private final Session session;
    private boolean silent;
    private boolean echo;

    public Shell(String name, Session session, Streams streams) {
        super(streams, ScriptSplitter.Dialect.HIVE);
        this.name = name;
        this.session = session;
    }

    /// Leaves out `OK` and timings whatever the settings say, as for the scripts that run at the start.
    public void setSilent(boolean silent) {
        this.silent = silent;
    }

    /// Shows each statement before it runs.
    public void setEcho(boolean echo) {
        this.echo = echo;
    }

    @Override
    public String prompt() {
        boolean withDatabase = session.settings().get(ShellSettings.PRINT_DATABASE);
        return session.get("hive.cli.prompt").orElse(name)
                + (withDatabase ? " (" + session.currentDatabase() + ")" : "") + "> ";
    }

    @Override
    public Names names() {
        return Names.of(session);
    }

    @Override
    protected int unreadable(IOException failure) {
        streams().err().println("FAILED: Could not open input file for reading. " + failure.getMessage());
        return UNREADABLE;
    }

    @Override
    protected boolean goesOnAfterErrors() {
        return session.settings().get(ShellSettings.IGNORE_ERRORS);
    }

    @Override
    protected void cancelStatement() {
        session.cancel();
    }

    @Override
    protected int runPiece(Piece piece, @Nullable Path file) {
        String text = piece.text();
        String sourced = sourcedFile(text);
        try {
            if (echo) {
                streams().err().println(Redaction.of(session.substitute(text)));
            }
            if (isExit(text)) {
                exit();
            } else if (text.startsWith("!")) {
                return external(session.substitute(text.substring(1)));
            } else if (sourced != null) {
                return source(session.substitute(sourced));
            } else {
                execute(text);
            }
            return 0;
        } catch (SkepException e) {
            streams().err().print(ErrorReport.of(e, session.lastStatement(), piece.line(), file));
            return ErrorReport.exitCode(e);
        }
    }

    private void execute(String statement) {
        long start = System.nanoTime();
        Outcome outcome = output(statement).show(listener -> session.execute(statement, listener));
        if (!silent
                && !SqlParser.isCommand(session.lastStatement())
                && !session.settings().get(ShellSettings.SILENT)) {
            streams().err().print(summary(outcome, System.nanoTime() - start));
        }
    }

    private Output output(String statement) {
        Screen screen = screen();

        boolean header = !SqlParser.isCommand(statement) && session.settings().get(ShellSettings.PRINT_HEADER);
        Output rows = screen == null || isText(statement)
                ? new TabbedOutput(streams(), session.zone(), header)
                : new TerminalTable(streams(), session.zone());
        return screen == null ? rows : screen.withProgress(rows, session::progress);
    }

    /// Output that is meant to be read or copied as it is.
    private static boolean isText(String statement) {
        List<String> words = ScriptText.words(
                statement.substring(0, Math.min(statement.length(), 40)).toLowerCase(Locale.ROOT));
        String second = words.size() > 1 ? words.get(1) : "";
        return SqlParser.isCommand(statement)
                || switch (words.getFirst()) {
                    case "explain" -> true;
                    case "show" -> second.equals("create") || second.equals("table");
                    case "describe", "desc" ->
                        second.equals("function") || second.equals("formatted") || second.equals("extended");
                    default -> false;
                };
    }

    private static String summary(Outcome outcome, long nanos) {
        String rows = outcome.rows() == 0
                ? ""
                : (outcome.hasResult() ? ", Fetched: " : ", Affected: ") + outcome.rows() + " row(s)";
        return "OK\nTime taken: " + BigDecimal.valueOf(nanos / 1_000_000, 3) + " seconds" + rows + "\n";
    }
}
