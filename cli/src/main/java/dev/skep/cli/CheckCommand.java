package dev.skep.cli;

import dev.skep.cli.shell.CheckReport;
import dev.skep.cli.shell.ErrorReport;
import dev.skep.cli.shell.ScriptCheck;
import dev.skep.cli.shell.Streams;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Installation;
import dev.skep.session.Rehearsal;
import dev.skep.session.Rehearsals;
import dev.skep.session.check.Finding;
import dev.skep.session.run.SqlQuoting;
import dev.skep.sql.SqlParser;
import dev.skep.tables.fs.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/// `skep check`.
final class CheckCommand {
    private static final int REFUSED = 1;
    private static final int BAD_USAGE = 2;
    private static final List<String> ENDINGS = List.of(".hql", ".sql", ".q", ".hiveql", ".ddl");

    private static final String USAGE = """
            usage: skep check [options] <file or folder>...
            Lists the statements that Skep would refuse and the settings that it ignores. Nothing is run or changed.
            Of a folder it takes the files in and below it that end in .hql, .sql, .q, .hiveql or .ddl.
              --together                 Let each script see what those before it define
              -i <file>                  Check this file before each script, in place of .hiverc
              --database <name>          Start each script in this database
              --hiveconf <key=value>     Set a setting
              --hivevar <name=value>     Set a variable, for ${name}
            The exit code is 1 if a statement would be refused, and 2 if a script cannot be read.
            """;

    private CheckCommand() {}

    static int run(List<String> arguments, Streams streams) {
        Options options = new Options()
                .addOption(null, "together", false, null)
                .addOption("i", true, null)
                .addOption(null, "database", true, null)
                .addOption(null, "hiveconf", true, null)
                .addOption(null, "hivevar", true, null)
                .addOption("d", "define", true, null)
                .addOption("h", "help", false, null);
        try {
            CommandLine line = CommandLines.parse(options, arguments);
            if (line.hasOption("h")) {
                streams.print(USAGE);
                return 0;
            }
            if (line.getArgList().isEmpty()) {
                throw new ParseException("Name a script, or a folder of scripts.");
            }
            return check(scriptsIn(line.getArgList()), line, streams);
        } catch (ParseException e) {
            streams.err().print(e.getMessage() + "\n" + USAGE);
        } catch (SkepException e) {
            streams.err().print(ErrorReport.of(e));
        }
        return BAD_USAGE;
    }

    private static int check(List<Path> scripts, CommandLine line, Streams streams) {
        SqlParser.warmUp();
        CheckReport report = new CheckReport(streams);
        List<String> initFiles = line.hasOption("i") ? CommandLines.values(line, "i") : ShellCommand.hivercFiles();
        try (Rehearsals warehouse = Rehearsals.open(
                Installation.home(), CommandLines.pairs(line, List.of("hiveconf")), System.getProperty("user.name"))) {
            for (Path script : scripts) {
                try (Rehearsal rehearsal = warehouse.start()) {
                    CommandLines.pairs(line, List.of("hivevar", "define"))
                            .forEach((name, value) -> rehearsal.set("hivevar:" + name, value));
                    if (line.getOptionValue("database") instanceof String database
                            && rehearsal
                                            .check("USE " + SqlQuoting.name(database))
                                            .orElse(null)
                                    instanceof Finding missing) {
                        throw missing.detail();
                    }
                    ScriptCheck check = new ScriptCheck(rehearsal, report, streams);
                    if (check.runEach(Lists.concat(initFiles, List.of(script.toString())), check::runFile) != 0) {
                        report.noteUnreadable();
                    }
                }
                if (!line.hasOption("together")) {
                    warehouse.reset();
                }
            }
        }
        report.finish(scripts.size());
        return report.hasUnreadable() ? BAD_USAGE : report.hasRefusals() ? REFUSED : 0;
    }

    private static List<Path> scriptsIn(List<String> names) {
        Set<Path> scripts = new LinkedHashSet<>();
        for (String name : names) {
            Path path = Path.of(name);
            scripts.addAll(Files.isDirectory(path) ? scriptsBelow(path) : List.of(path));
        }
        return List.copyOf(scripts);
    }

    private static List<Path> scriptsBelow(Path folder) {
        List<Path> found;
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            found = paths.filter(path -> isScript(folder.relativize(path)) && Files.isRegularFile(path))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw FileErrors.of("list", folder, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.of("list", folder, Objects.requireNonNull(e.getCause()));
        }
        if (found.isEmpty()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "No file in " + folder + " ends in " + String.join(", ", ENDINGS),
                    "Name scripts with other endings one by one.");
        }
        return found;
    }

    /// Hidden files and folders hold editors' and version control's copies.
    private static boolean isScript(Path relative) {
        String name = relative.toString().toLowerCase(Locale.ROOT);
        return !name.startsWith(".") && !name.contains("/.") && Lists.any(ENDINGS, name::endsWith);
    }
}
