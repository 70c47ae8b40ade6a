package dev.skep.cli;

import dev.skep.session.settings.ShellSettings;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/// The shell's command line, which is Hive's.
///
/// @param scripts the values of `-e`
record ShellOptions(
        List<String> scripts,
        List<String> files,
        List<String> initFiles,
        @Nullable String database,
        Map<String, String> settings,
        Map<String, String> variables,

        boolean verbose,
        boolean help,
        boolean version) {

    static final String USAGE = """
              -e <statements>            Run these statements
              -f <file>                  Run the statements in this file
              -i <file>                  Run this file first, in place of .hiverc
              --database <name>          Start in this database
              --hiveconf <key=value>     Set a setting
              --hivevar <name=value>     Set a variable, for ${name}
              -d, --define <name=value>  The same
              -S, --silent               Leave out OK and timings
              -v, --verbose              Show each statement before it runs
              -H, --help                 Show this text
              --version                  Show the version
              --add-plugin <plugin>      Install a plugin: its name in a checkout, its archive in a package
              --prepare                  Make the caches for quick starts now

            With neither -e nor -f, statements come from the keyboard or a pipe.
            """;

    static ShellOptions parse(List<String> arguments) throws ParseException {
        Options options = new Options()
                .addOption(null, "database", true, null)
                .addOption("d", "define", true, null)
                .addOption("S", "silent", false, null)
                .addOption("v", "verbose", false, null)
                .addOption("H", "help", false, null)
                .addOption("h", null);
        CommandLine line = CommandLines.parseShell(options, arguments);
        Map<String, String> settings = CommandLines.pairs(line, List.of("hiveconf"));
        if (line.hasOption("S")) {
            settings.put(ShellSettings.SILENT.key(), "true");
        }
        return new ShellOptions(
                CommandLines.values(line, "e"),
                CommandLines.values(line, "f"),
                CommandLines.values(line, "i"),
                line.getOptionValue("database"),
                settings,
                CommandLines.pairs(line, List.of("hivevar", "define")),
                line.hasOption("v"),
                line.hasOption("H") || line.hasOption("h"),
                line.hasOption("version"));
    }
}
