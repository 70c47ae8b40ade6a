package dev.skep.cli;

import static dev.skep.core.text.Plurals.counted;

import dev.skep.cli.shell.Streams;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.hivemetastore.client.HiveCatalog;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.MetastoreSettings;
import dev.skep.metastore.rows.MetastoreCopy;
import dev.skep.metastore.rows.MetastoreCopy.Outcome;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.Installation;
import dev.skep.session.Metastores;
import dev.skep.session.access.PrivateFiles;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.SiteFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/// `skep metastore`, which upgrades and copies metastores.
final class MetastoreCommand {
    private static final int INCOMPLETE = 1;
    private static final int MISUSED = 2;
    private static final String EMBEDDED = "embedded";

    private static final String USAGE = """
            usage: skep metastore upgrade [--hiveconf KEY=VALUE]...
                   skep metastore copy [--from METASTORE] [--to METASTORE] [--replace] [--hiveconf KEY=VALUE]...

            upgrade  brings the schema of the configured metastore up to this version's.
            copy     copies definitions, and moves no files. Run it again to catch up.

            METASTORE is one of:
              embedded                 the one in SKEP_HOME
              FILE                     the metastore.db of another SKEP_HOME
              jdbc:mysql://HOST/NAME   or jdbc:postgresql:..., with the user and password of hive-site.xml
                                       unless it ends in ?user=...&password=...
              thrift://HOST:PORT       a running Hive metastore; only after --from

            The side that is left out is the one that hive-site.xml names. With neither, the copy goes from the
            Hive metastore of hive.metastore.uris, or else from the embedded one, to the configured database.
            --replace discards definitions that were made or changed in the target.
            """;

    private final Path home = Installation.home();
    private final Streams streams;
    private final CommandLine line;
    private final Settings settings;

    private MetastoreCommand(CommandLine line, Streams streams) {
        this.line = line;
        this.streams = streams;
        this.settings = Configuration.startingFrom(SiteFile.find(home), CommandLines.pairs(line, List.of("hiveconf")));
    }

    static int run(List<String> arguments, Streams streams) {
        Options options = new Options().addOption(null, "hiveconf", true, null).addOption("h", "help", false, null);
        if (!arguments.contains("upgrade")) {
            options.addOption(null, "from", true, null)
                    .addOption(null, "to", true, null)
                    .addOption(null, "replace", false, null);
        }
        try {
            CommandLine line = CommandLines.parse(options, arguments);
            if (line.hasOption("h")) {
                streams.print(USAGE);
                return 0;
            }
            PrivateFiles.prepareHome(Installation.home());
            return switch (String.join(" ", line.getArgList())) {
                case "upgrade" -> new MetastoreCommand(line, streams).upgrade();
                case "copy" -> new MetastoreCommand(line, streams).copy();
                default -> throw new ParseException("Say upgrade or copy, and name metastores with --from and --to.");
            };
        } catch (ParseException e) {
            streams.err().print(e.getMessage() + "\n" + USAGE);
            return MISUSED;
        }
    }

    private int upgrade() {
        int version = SqlCatalog.schemaVersion();
        int before = Metastores.isShared(settings) ? SqlCatalog.upgradeShared(settings) : version;
        try (Catalog catalog = Metastores.openOwn(home, settings)) {
            String verb = before == version
                    ? " is at"
                    : before == 0 ? " was created at" : " was upgraded from " + before + " to";
            streams.print("The metastore " + catalog.location() + verb + " schema version " + version + ".\n");
        }
        return 0;
    }

    private int copy() {
        String configured = Metastores.isShared(settings) ? settings.get(MetastoreSettings.URL) : EMBEDDED;
        String uris = settings.get(MetastoreSettings.URIS);
        String to = line.getOptionValue("to", configured);
        String from = line.getOptionValue(
                "from",
                !uris.isEmpty() ? uris : line.hasOption("to") && !to.equals(configured) ? configured : EMBEDDED);
        boolean replace = line.hasOption("replace");
        Outcome outcome;
        if (from.startsWith("thrift:")) {
            try (Catalog source =
                            HiveCatalog.open(settings.with(MetastoreSettings.URIS.key(), from), SqlCatalog.inMemory());
                    SqlCatalog target = open(to)) {
                outcome = MetastoreCopy.definitions(source, target, replace, streams.err()::println);
                report(outcome, source, target);
            }
        } else {
            if (!from.startsWith("jdbc:") && !Files.isRegularFile(file(from))) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "There is no metastore " + file(from),
                        "skep metastore --help shows how to name one.");
            }
            try (SqlCatalog source = open(from);
                    SqlCatalog target = open(to)) {
                outcome = MetastoreCopy.whole(source, target, replace);
                report(outcome, source, target);
            }
        }
        return outcome.skipped().isEmpty() ? 0 : INCOMPLETE;
    }

    private SqlCatalog open(String metastore) {
        if (metastore.startsWith("thrift:")) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "A metastore cannot be copied into Hive's",
                    "skep server --metastore-port lets Hive use Skep's.");
        }
        return metastore.startsWith("jdbc:")
                ? SqlCatalog.shared(settings.with(MetastoreSettings.URL.key(), metastore), home)
                : SqlCatalog.open(file(metastore));
    }

    private Path file(String metastore) {
        Path path = metastore.equals(EMBEDDED)
                ? home
                : Path.of(metastore).toAbsolutePath().normalize();
        return path.equals(home) || Files.isDirectory(path) ? Metastores.embeddedFile(path) : path;
    }

    private void report(Outcome outcome, Catalog source, Catalog target) {
        outcome.skipped().forEach(reason -> streams.err().println("Not copied: " + reason));
        streams.print("Copied %s, %s, %s and %s from %s to %s.%s\n"
                .formatted(
                        counted(outcome.databases(), "database"),
                        counted(outcome.tables(), "table"),
                        counted(outcome.partitions(), "partition"),
                        counted(outcome.functions(), "function"),
                        source.location(),
                        target.location(),
                        outcome.removed() == 0
                                ? ""
                                : " Removed " + counted(outcome.removed(), "definition")
                                        + " that the source no longer has."));
    }
}
