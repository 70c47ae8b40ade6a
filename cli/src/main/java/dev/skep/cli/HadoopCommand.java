package dev.skep.cli;

import dev.skep.cli.shell.Streams;
import dev.skep.core.settings.Settings;
import dev.skep.session.Installation;
import dev.skep.session.access.PrivateFiles;
import dev.skep.session.settings.Configuration;
import dev.skep.session.settings.SiteFile;
import dev.skep.tables.fs.FileSystems;
import dev.skep.tables.shell.FsShell;
import java.io.BufferedOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// `hadoop fs` and `hdfs dfs`. They do not open the metastore.
final class HadoopCommand {
    private HadoopCommand() {}

    static int run(String name, List<String> arguments, Streams streams) {
        String own = name.equals("hadoop") ? "fs" : "dfs";
        String subcommand = arguments.isEmpty() ? "--help" : arguments.getFirst();
        if (subcommand.equals(own) || subcommand.equals("dfs")) {
            Path home = Installation.home();
            PrivateFiles.prepareHome(home);
            Settings settings = Configuration.startingFrom(SiteFile.find(home), Map.of());
            try (FileSystems files = FileSystems.open(home, SiteFile.hadoopFiles(home), settings)) {
                FsShell shell = new FsShell(
                        files,
                        settings,
                        System.getProperty("user.name"),
                        System.in,
                        new BufferedOutputStream(streams.out()),
                        streams.err());
                return shell.run(arguments.subList(1, arguments.size()));
            }
        }
        String usage = "Skep has only `" + name + " " + own + "`. Try: " + name + " " + own + " -help\n";
        if (subcommand.equals("--help") || subcommand.equals("-help") || subcommand.equals("-h")) {
            streams.print(usage);
            return arguments.isEmpty() ? 1 : 0;
        }
        streams.err().print("`" + name + " " + subcommand + "` needs a real Hadoop. " + usage);
        return 1;
    }
}
