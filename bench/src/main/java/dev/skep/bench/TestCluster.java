package dev.skep.bench;

import dev.skep.core.Plugins;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.testkit.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A standalone Spark master with two worker processes, and on demand HDFS and YARN. All listen on loopback.
final class TestCluster implements AutoCloseable {
    private final Path folder;
    private final int cores;
    private final int megabytes;
    private final Peer spark;
    private @Nullable Peer hadoop;

    /// Makes this process load its plugins from where Maven has built them.
    ///
    /// @param folder the caller deletes it afterwards
    /// @param megabytes and `cores` are those of each worker
    TestCluster(Path folder, int cores, int megabytes) throws IOException {
        this.folder = folder;
        this.cores = cores;
        this.megabytes = megabytes;
        useBuiltPlugins();
        this.spark = Peer.start("spark/standalone", cores + "," + megabytes);
    }

    /// The folder of links outlives a test, because a loaded plugin does.
    static void useBuiltPlugins() throws IOException {
        Files.createDirectories(plugins());
        for (String name : List.of("spark", "hadoop", "hive-udf")) {
            if (!Files.isSymbolicLink(plugins().resolve(name))) {
                Files.createSymbolicLink(
                        plugins().resolve(name), Path.of("..", "..", "plugins", name, "target", "plugins", name));
            }
        }
        System.setProperty(Plugins.FOLDER_PROPERTY, plugins().toString());
    }

    static Path plugins() {
        return Peer.script("..").normalize().resolve("build/plugins");
    }

    /// A `SKEP_HOME` whose `conf` gets YARN's addresses.
    Path home() {
        return folder.resolve("home");
    }

    /// Those that send every statement here.
    Map<String, String> settings() {
        return Map.of(
                "hive.execution.engine",
                "spark",
                "skep.spark.min.input",
                "0",
                "spark.master",
                "spark://127.0.0.1:" + spark.port(),
                "spark.executor.cores",
                Integer.toString(cores),
                "spark.executor.memory",
                megabytes + "m",
                "spark.cores.max",
                Integer.toString(2 * cores));
    }

    /// Its address, with no path.
    String hdfs() {
        return "hdfs://127.0.0.1:" + hadoop().port();
    }

    void startYarn() {
        hadoop().ask("yarn");
    }

    /// Returns what turns a statement about the folder into one about its copy.
    UnaryOperator<String> copyToHdfs(Path source) {
        String copy = hdfs() + "/" + source.getFileName();
        try (Skep skep = Skep.open(folder.resolve("copier"), Map.of("dfs.replication", "1"));
                Session session = skep.openSession()) {
            session.update("dfs -put '" + source + "' " + copy);
        }
        return sql -> sql.replace("file://" + source, copy);
    }

    private Peer hadoop() {
        if (hadoop == null) {
            hadoop = Peer.start("hadoop/run", home().resolve("conf").toString());
        }
        return hadoop;
    }

    @Override
    public void close() {
        spark.close();
        if (hadoop != null) {
            hadoop.close();
        }
    }
}
