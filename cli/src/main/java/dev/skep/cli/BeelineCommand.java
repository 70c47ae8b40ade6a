package dev.skep.cli;

import dev.skep.cli.beeline.Beeline;
import dev.skep.cli.beeline.Preferences;
import dev.skep.cli.connection.BeelineException;
import dev.skep.cli.connection.Login;
import dev.skep.cli.shell.Redaction;
import dev.skep.cli.shell.Streams;
import dev.skep.cli.terminal.TerminalShell;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.session.Installation;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/// `beeline`: connects, and runs what the command line asks for.
final class BeelineCommand {
    /// Beeline's exit code for a wrong command line, a failed connection, and a failure under `-e`.
    private static final int ARGUMENT_FAILED = 1;

    private static final String USAGE = """
            usage: beeline [options]
              -u <url>                    Connect to this server; jdbc:hive2:// alone runs Skep in this process
              -n <user>                   Sign in as this user
              -p [password]               With this password; with none, ask for it
              -w <file>                   Read the password from this file
              -e <statements>             Run these statements
              -f <file>                   Run the statements in this file
              -i <file>                   Run this file first
              --hiveconf <key=value>      Set a setting
              --hivevar <name=value>      Set a variable, for ${name}
              --outputformat=<format>     table, vertical, csv2, tsv2, dsv, json or jsonfile
              --delimiterForDSV=<char>    What stands between the values of dsv
              --showHeader=false          Leave out the columns' names
              --headerInterval=<rows>     How often a table repeats them
              --nullemptystring=true      Print NULL as nothing
              --silent=true               Print only results and errors
              --force=true                Go on after an error
              --showDbInPrompt=true       Show the current database in the prompt
              -h, --help                  Show this text
              --version                   Show the version

            With neither -e nor -f, statements come from the keyboard or a pipe. There, !help lists the commands.
            """;

    private BeelineCommand() {}

    static int run(List<String> arguments, Streams streams) {
        CommandLine line;
        Preferences preferences = new Preferences();
        Login login;
        try {
            line = CommandLines.parseShell(options(), Lists.map(arguments, Preferences::respell));
            if (line.hasOption("h") || line.hasOption("version")) {
                streams.print(line.hasOption("h") ? USAGE : "Skep " + Installation.version() + "\n");
                return 0;
            }
            for (Option option : line.getOptions()) {
                if (Preferences.NAMES.contains(option.getKey())) {
                    preferences.set(option.getKey(), option.getValue("true"));
                }
            }
            login = login(line);
        } catch (ParseException | BeelineException | SkepException e) {
            streams.err().print(Redaction.of(String.valueOf(e.getMessage())) + "\nbeeline --help lists the options.\n");
            return ARGUMENT_FAILED;
        }
        try (Beeline beeline = new Beeline(streams, preferences, login)) {
            Main.onSignal(() -> {
                beeline.interrupt();
                beeline.close();
            });
            return run(beeline, line, streams);
        }
    }

    private static int run(Beeline beeline, CommandLine line, Streams streams) {
        if (line.hasOption("u") && !beeline.connect(line.getOptionValue("u"))) {
            return ARGUMENT_FAILED;
        }
        int exitCode = beeline.runEach(CommandLines.values(line, "i"), beeline::runFile);
        if (exitCode != 0 || beeline.hasExited()) {
            return exitCode;
        }
        if (line.hasOption("e")) {
            beeline.runEach(CommandLines.values(line, "e"), beeline::runText);
            return beeline.anyFailed() ? ARGUMENT_FAILED : 0;
        }
        if (line.hasOption("f")) {
            return beeline.runEach(CommandLines.values(line, "f"), beeline::runFile);
        }
        if (!TerminalShell.isAvailable()) {
            return beeline.runPipe(System.in);
        }
        streams.err().println("Beeline version " + Installation.version() + " by Skep");
        return TerminalShell.run(beeline, '.', Installation.home().resolve("beeline-history"));
    }

    private static Options options() {
        Options options = new Options()
                .addOption("u", true, null)
                .addOption("n", true, null)
                .addOption(Option.builder("p").optionalArg(true).get())
                .addOption("w", "password-file", true, null)
                .addOption("h", "help", false, null);
        Preferences.NAMES.forEach(name -> options.addOption(
                Option.builder().longOpt(name).optionalArg(true).get()));
        return options;
    }

    private static Login login(CommandLine line) throws ParseException {
        if (CommandLines.values(line, "u").size() > 1 || (line.hasOption("p") && line.hasOption("w"))) {
            throw new ParseException("Give -u once, and only one of -p and -w");
        }
        String password = line.hasOption("w") ? Passwords.inFile(line.getOptionValue("w")) : line.getOptionValue("p");
        if (password == null && line.hasOption("p")) {
            password = TerminalShell.askSecret("Enter password: ")
                    .orElseThrow(() -> new ParseException(
                            "-p has no value, and there is no terminal to ask at. Use -w with a file"));
        }
        return new Login(
                line.getOptionValue("n"),
                password,
                CommandLines.pairs(line, List.of("hiveconf")),
                CommandLines.pairs(line, List.of("hivevar")));
    }
}
