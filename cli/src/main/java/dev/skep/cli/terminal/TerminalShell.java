package dev.skep.cli.terminal;

import dev.skep.cli.shell.Display;
import dev.skep.cli.shell.Shell;
import dev.skep.cli.shell.Streams;
import dev.skep.cli.shell.TabbedOutput;
import dev.skep.session.Session;
import dev.skep.session.settings.ShellSettings;
import dev.skep.sql.ScriptText;
import dev.skep.sql.SqlParser;
import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/// Reads statements from the keyboard until the user leaves.
public final class TerminalShell {
    private final String name;
    private final Shell shell;
    private final Session session;
    private final Streams streams;

    public TerminalShell(String name, Shell shell, Session session, Streams streams) {
        this.name = name;
        this.shell = shell;
        this.session = session;
        this.streams = streams;
    }

    /// Whether both input and output are a terminal.
    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again when either is redirected.
    public static boolean isAvailable() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    /// Returns the exit code.
    public int run(String banner, Path history) {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .provider("ffm")
                .encoding(StandardCharsets.UTF_8)
                .build()) {
            streams.err().println(banner);
            // While a line is being edited, the reader has a handler of its own.
            terminal.handle(Terminal.Signal.INT, _ -> shell.interrupt());
            shell.attachTerminal(statement -> output(statement, terminal));
            LineReader reader = reader(terminal, history);
            while (!shell.hasExited()) {
                readAndRun(reader);
            }
            return 0;
        } catch (EndOfFileException _) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readAndRun(LineReader reader) {
        String text;
        try {
            text = reader.readLine(prompt());
        } catch (UserInterruptException _) {
            return;
        }
        shell.resume();
        shell.runText(text);
    }

    private LineReader reader(Terminal terminal, Path history) {
        return LineReaderBuilder.builder()
                .appName(name)
                .terminal(terminal)
                .parser(new InputParser())
                .completer(new NameCompleter(session))
                .highlighter(new SqlHighlighter())
                .variable(LineReader.HISTORY_FILE, history)
                .variable(LineReader.HISTORY_SIZE, 10_000)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // Otherwise ! and \ would be the line editor's, and not HiveQL's.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
    }

    private String prompt() {
        boolean withDatabase = session.settings().get(ShellSettings.PRINT_DATABASE);
        return session.get("hive.cli.prompt").orElse(name)
                + (withDatabase ? " (" + session.currentDatabase() + ")" : "") + "> ";
    }

    private Display.Output output(String statement, Terminal terminal) {

        Display.Output rows = isText(statement)
                ? new TabbedOutput(session, streams, statement)
                : new TableOutput(session.zone(), streams);
        return new ProgressBar(terminal, session::progress).around(rows);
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
}
