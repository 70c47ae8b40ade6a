package dev.skep.spark;

import dev.skep.spark.task.ContextLoader;
import dev.skep.spark.task.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.storage.BlockManagerId;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/// A started `SparkContext`, with what lives as long as it does. Thread-safe.
final class Driver implements AutoCloseable {
    private final ClassLoader loader;
    private final Path folder;
    private final Jobs jobs = new Jobs();
    private final Parcels parcels;
    private final SparkContext spark;
    private final Installation installation;
    private @Nullable LocalWorkers workers;
    private volatile int executorsToAwait;
    private boolean closed;

    /// Takes over the thread's context class loader, which Spark's threads inherit.
    Driver(SparkSettings settings) throws IOException {
        this.executorsToAwait = settings.expectedExecutors();
        this.loader = settings.classLoader();
        Thread.currentThread().setContextClassLoader(loader);
        SparkLog.open(settings.home().resolve("logs"));
        settings.checkMaster();
        this.folder = Files.createTempDirectory(
                Files.createDirectories(settings.home().resolve("spill")), "spark-");
        SparkContext opened = null;
        try {
            SparkConf conf = settings.toConf(folder);
            if (settings.localCluster() instanceof LocalWorkers.Size size) {
                workers = new LocalWorkers(size, folder, conf.get(SparkSettings.SECRET));
                conf.setMaster(workers.master());
            }

            opened = new SparkContext(conf);
            this.spark = opened;
            spark.addSparkListener(jobs);
            if (!conf.contains("spark.log.level")) {
                // For the executors, which would write a dozen lines about each task.
                spark.setLogLevel("WARN");
            }
            this.parcels = new Parcels(spark, folder, settings.master().startsWith("local"));
            this.installation = parcels.ofSkep();
        } catch (Throwable e) {
            release(opened);
            throw e;
        }
    }

    SparkContext spark() {
        return spark;
    }

    Jobs jobs() {
        return jobs;
    }

    Parcels parcels() {
        return parcels;
    }

    Installation installation() {
        return installation;
    }

    int executorsToAwait() {
        return executorsToAwait;
    }

    /// Statements do not wait for one that is lost later, while there are others.
    void executorsCame() {
        executorsToAwait = Math.min(executorsToAwait, 1);
    }

    boolean hasEnded() {
        return spark.isStopped() || (workers != null && !workers.isAlive());
    }

    /// The executors that are up, in an order that changes only when they do.
    List<BlockManagerId> executors() {
        BlockManagerId driver = spark.env().blockManager().blockManagerId();
        if (spark.isLocal()) {
            return List.of(driver);
        }
        List<BlockManagerId> executors = new ArrayList<>(
                CollectionConverters.asJava(spark.env().blockManager().master().getPeers(driver)));
        executors.sort(Comparator.comparing(BlockManagerId::executorId));
        return executors;
    }

    /// Every call to Spark goes through here.
    <T> T call(Supplier<T> work) {
        return ContextLoader.with(loader, work);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = call(() -> {
                release(spark);
                return true;
            });
        }
    }

    private void release(@Nullable SparkContext opened) {
        if (opened != null) {
            opened.stop();
        }
        if (workers != null) {
            workers.close();
        }
        Folders.delete(folder);
        HadoopUser.forgetSecret();
    }
}
