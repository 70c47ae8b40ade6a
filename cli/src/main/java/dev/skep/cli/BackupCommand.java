package dev.skep.cli;

import dev.skep.cli.shell.Streams;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.Installation;
import dev.skep.session.Skep;
import dev.skep.session.backup.Backups;
import dev.skep.session.settings.SiteFile;
import dev.skep.tables.fs.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/// `skep backup` and `skep restore`.
final class BackupCommand {
    private static final int BAD_USAGE = 2;

    private static final String USAGE = """
            usage: skep backup [--external] [--hiveconf <key=value>] <folder>
                   skep restore [--hiveconf <key=value>] <folder>
            backup copies the metastore and the tables' files into a new folder, as they are at one moment.
            Statements may go on meanwhile. restore fills a SKEP_HOME that has no tables from such a folder.
              --external  Also copy the files of external tables outside the warehouse and SKEP_HOME
            """;

    private BackupCommand() {}

    /// @param verb `backup` or `restore`
    static int run(String verb, List<String> arguments, Streams streams) {
        boolean backup = verb.equals("backup");
        Options options = new Options().addOption(null, "hiveconf", true, null).addOption("h", "help", false, null);
        if (backup) {
            options.addOption(null, "external", false, null);
        }
        CommandLine line;
        try {
            line = CommandLines.parse(options, arguments);
            if (line.hasOption("h")) {
                streams.print(USAGE);
                return 0;
            }
            if (line.getArgList().size() != 1 || line.getArgList().getFirst().isEmpty()) {
                throw new ParseException("Name one folder.");
            }
        } catch (ParseException e) {
            streams.err().print(e.getMessage() + "\n" + USAGE);
            return BAD_USAGE;
        }
        Path folder =
                Path.of(Locations.resolveLocal(line.getArgList().getFirst()).path());
        if (backup
                && !Files.isDirectory(Installation.home())
                && !line.hasOption("hiveconf")
                && SiteFile.find(Installation.home()).isEmpty()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "There is no warehouse in " + Installation.home(),
                    "Set SKEP_HOME to the one to back up.");
        }
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        try (Skep skep = Skep.open(Installation.home(), CommandLines.pairs(line, List.of("hiveconf")))) {
            Backups backups = skep.backups(message -> streams.err().print(message + "\n"));
            Main.onSignal(() -> {
                backups.cancel();
                ended.join();
            });
            Backups.Report report =
                    backup ? backups.backUp(folder, line.hasOption("external")) : backups.restore(folder);
            report.notes().forEach(note -> streams.err().print(note + "\n"));
            streams.print(String.format(
                    Locale.ROOT,
                    "%s %s, with %s and %s, as of %s, %s %s\n",
                    backup ? "Backed up" : "Restored",
                    count(report.tables(), "table"),
                    count(report.files(), "file"),
                    count(report.bytes(), "byte"),
                    report.time().truncatedTo(ChronoUnit.SECONDS),
                    backup ? "to" : "into",
                    backup ? folder : Installation.home()));
            return 0;
        } finally {
            ended.complete(true);
        }
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
