package dev.skep.cli;

import dev.skep.cli.shell.Shell;
import dev.skep.cli.shell.Streams;
import dev.skep.cli.terminal.TerminalShell;
import dev.skep.session.Installation;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.sql.SqlParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.ParseException;

/// `skep` and `hive`: opens a session, and runs what the command line asks for.
final class ShellCommand {
    /// Hive's exit code for a wrong command line.
    private static final int BAD_USAGE = 2;

    private ShellCommand() {}

    static int run(String name, List<String> arguments, Streams streams) {
        ShellOptions options;
        try {
            options = ShellOptions.parse(arguments);
        } catch (ParseException e) {
            streams.err().print(e.getMessage() + "\n" + usage(name));
            return BAD_USAGE;
        }
        if (options.help() || options.version()) {
            streams.print(options.help() ? usage(name) : "Skep " + Installation.version() + "\n");
            return 0;
        }
        SqlParser.warmUp();
        try (Skep skep = Skep.open(Installation.home(), options.settings());
                Session session = skep.openSession()) {
            Shell shell = new Shell(name, session, streams);
            Main.onSignal(() -> {
                shell.interrupt();
                session.close();
                skep.close();
            });
            int exitCode = prepare(shell, session, options);
            if (exitCode != 0 || shell.hasExited()) {
                return exitCode;
            }
            if (!options.scripts().isEmpty() || !options.files().isEmpty()) {
                return session.drive(() -> options.files().isEmpty()
                        ? shell.runEach(options.scripts(), shell::runText)
                        : shell.runEach(options.files(), shell::runFile));
            }
            if (!TerminalShell.isAvailable()) {
                return session.drive(() -> shell.runPipe(System.in));
            }
            String banner = "Skep " + Installation.version() + ", metastore " + skep.metastoreLocation()
                    + ", warehouse " + session.warehouseLocation();
            streams.err().println(banner);
            return TerminalShell.run(shell, ' ', Installation.home().resolve("history"));
        }
    }

    private static String usage(String name) {
        return "usage: " + name + " [options]\n" + ShellOptions.USAGE
                + "Other commands, each with its own --help: skep server, status, user, check, metastore, backup and restore.\n";
    }

    /// Sets the variables, enters the database and runs the initial scripts.
    private static int prepare(Shell shell, Session session, ShellOptions options) {
        options.variables().forEach((name, value) -> session.set("hivevar:" + name, value));
        shell.setSilent(true);
        String database = options.database();
        if (database != null) {
            session.use(database);
        }
        int exitCode =
                shell.runEach(options.initFiles().isEmpty() ? hivercFiles() : options.initFiles(), shell::runFile);
        shell.setSilent(false);
        shell.setEcho(options.verbose());
        return exitCode;
    }

    static List<String> hivercFiles() {
        Set<Path> folders = new LinkedHashSet<>();
        Installation.folderIn("HIVE_HOME").ifPresent(home -> folders.add(home.resolve("bin")));
        Installation.folderIn("HIVE_CONF_DIR").ifPresent(folders::add);
        folders.add(Installation.home().resolve("conf"));
        folders.add(Installation.userHome());
        List<String> files = new ArrayList<>();
        for (Path folder : folders) {
            if (Files.exists(folder.resolve(".hiverc"))) {
                files.add(folder.resolve(".hiverc").toString());
            }
        }
        return files;
    }
}
