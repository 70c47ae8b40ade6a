package dev.skep.spark;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.Causes;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.spark.engine.Failures;
import dev.skep.spark.task.BlockSerializer;
import dev.skep.spark.task.FetchRdd;
import dev.skep.spark.task.Parcel;
import dev.skep.spark.task.StageRdd;
import dev.skep.spark.task.TaskFailure;
import dev.skep.stages.cluster.Clusters;
import dev.skep.stages.cluster.Monitor;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Slice;
import dev.skep.stages.cluster.Stage;
import dev.skep.stages.cluster.Task;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.FutureAction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.util.CollectionAccumulator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/// Runs one plan's stages, each as a job of Spark's.
final class SparkCluster implements Clusters.Lease {
    private static final int LARGE_CODE_BYTES = 256 << 10;

    /// How long the tasks of a failed job are given to stop, before its staging folder is deleted under them.
    private static final Duration STOPPING_TIME = Duration.ofSeconds(5);

    private static final String NO_EXECUTOR = "Spark has no executor for the statement";

    private final SparkSettings settings;
    private final Driver driver;
    private final SparkContext spark;
    private final StatementContext context;
    private final Runnable release;
    private final Map<Path, Parcel> files = new ConcurrentHashMap<>();

    SparkCluster(Application application, Driver driver, StatementContext context, Runnable release) {
        this.settings = application.settings();
        this.driver = driver;
        this.spark = driver.spark();
        this.context = context;
        this.release = release;
        awaitExecutors();
    }

    /// The plan is cut to fit the executors, so they must be known first.
    private void awaitExecutors() {
        Patience patience = new Patience(context.settings(), NO_EXECUTOR);
        while (call(driver::executors).size() < driver.executorsToAwait()) {
            context.checkCancelled();
            checkRunning();
            patience.check();
            LockSupport.parkNanos(Patience.STEP.toNanos());
        }
        driver.executorsCame();
    }

    @Override
    public String describe() {
        String page = spark.uiWebUrl().isDefined()
                ? ", Tracking URL = " + spark.uiWebUrl().get()
                : "";
        return "Running on Spark, Application = " + spark.applicationId() + page;
    }

    @Override
    public int slots() {
        return Math.max(1, call(spark::defaultParallelism));
    }

    @Override
    public Shuffle run(Stage stage, Monitor monitor) {
        return stage.tasks().isEmpty()
                ? new SparkShuffle(spark, null, null, List.of())
                : call(() -> runTasks(stage, monitor));
    }

    private Shuffle runTasks(Stage stage, Monitor monitor) {
        CollectionAccumulator<StageRdd.Report> reports = spark.collectionAccumulator();
        Broadcast<byte[]> largeCode = stage.code().length < LARGE_CODE_BYTES
                ? null
                : spark.broadcast(stage.code(), ClassTag.apply(byte[].class));
        StageRdd rdd = new StageRdd(
                spark,
                SparkShuffle.dependencies(stage.tasks().stream().flatMap(task -> task.inputs().stream())),
                new StageRdd.Common(
                        driver.installation(),
                        largeCode == null ? stage.code() : new byte[0],
                        largeCode,
                        parcels(stage.files()),
                        reports),
                parts(stage.tasks()));
        ShuffleDependency<Integer, byte[], byte[]> output = new ShuffleDependency<>(
                rdd,
                new HashPartitioner(stage.partitions()),
                new BlockSerializer(),
                scala.Option.empty(),
                scala.Option.empty(),
                false,
                new ShuffleWriteProcessor(),
                ClassTag.apply(Integer.class),
                ClassTag.apply(byte[].class),
                ClassTag.apply(byte[].class));
        SparkShuffle shuffle = new SparkShuffle(spark, output, largeCode, new ArrayList<>());
        try {
            runJob(stage.name(), () -> spark.submitMapStage(output), () -> {
                monitor.checkCancelled();
                monitor.progress(byTask(reports).size());
            });
        } catch (RuntimeException | Error e) {
            shuffle.close();
            throw e;
        }
        shuffle.reports().addAll(byTask(reports).values());
        if (shuffle.reports().size() != stage.tasks().size()) {
            throw new IllegalStateException("Not every task of " + stage.name() + " has reported");
        }
        monitor.progress(stage.tasks().size());
        return shuffle;
    }

    /// A task that ran again, because its blocks were lost, has reported twice.
    private static SortedMap<Integer, byte[]> byTask(CollectionAccumulator<StageRdd.Report> reports) {
        SortedMap<Integer, byte[]> latest = new TreeMap<>();
        reports.value().forEach(report -> latest.put(report.task(), report.bytes()));
        return latest;
    }

    private Map<String, Parcel> parcels(List<Path> paths) {
        Map<String, Parcel> parcels = new HashMap<>();
        paths.forEach(path -> parcels.put(path.toString(), files.computeIfAbsent(path, driver.parcels()::of)));
        return parcels;
    }

    private List<StageRdd.Part> parts(List<Task> tasks) {
        Placement placement = new Placement(driver.executors());
        List<StageRdd.Part> parts = new ArrayList<>();
        for (Task task : tasks) {
            parts.add(new StageRdd.Part(
                    parts.size(), task.work(), Lists.map(task.inputs(), SparkShuffle::range), placement.of(task)));
        }
        return parts;
    }

    @Override
    public List<byte[]> fetch(Slice slice, Monitor monitor) {
        List<byte[]> blocks = new ArrayList<>();
        return call(() -> runJob(
                "Fetch rows",
                () -> spark.submitJob(
                        new FetchRdd(spark, SparkShuffle.dependencies(Stream.of(slice)), SparkShuffle.range(slice)),
                        new FetchRdd.Collect(),
                        CollectionConverters.asScala(List.<Object>of(0)).toList(),
                        (_, fetched) -> {
                            blocks.addAll(fetched);
                            return BoxedUnit.UNIT;
                        },
                        () -> blocks),
                monitor::checkCancelled));
    }

    /// @param meanwhile called several times a second; what it throws ends the job
    private <T> T runJob(String name, Supplier<FutureAction<T>> submit, Runnable meanwhile) {
        try (Jobs.Watch watch = driver.jobs().watch()) {
            spark.setLocalProperty(Jobs.PROPERTY, watch.name);
            spark.setLocalProperty("spark.scheduler.pool", context.environment().user());
            spark.setLocalProperty("__fetch_continuous_blocks_in_batch_enabled", "true");
            // Spark would otherwise look for one in the stack, each time.
            spark.setCallSite(name);
            FutureAction<T> job = submit.get();
            CompletableFuture<Object> over = watch.hopeless.thenApply(failure -> failure);
            job.onComplete(over::complete, ExecutionContext.parasitic$.MODULE$);
            try {
                await(over, meanwhile);
                if (watch.hopeless.isDone()) {
                    throw watch.hopeless.join();
                }
                return job.value().get().get();
            } catch (Throwable e) {
                stop(job, watch);
                throw e;
            }
        }
    }

    private void await(CompletableFuture<?> over, Runnable meanwhile) {
        Patience patience = new Patience(context.settings(), NO_EXECUTOR);
        while (true) {
            try {
                over.get(Patience.STEP.toMillis(), TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException | ExecutionException _) {
                meanwhile.run();
                checkRunning();
                if (!driver.executors().isEmpty()) {
                    patience.renew();
                }
                patience.check();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new SkepException(ErrorCode.CANCELLED, "The statement was cancelled");
            }
        }
    }

    private void stop(FutureAction<?> job, Jobs.Watch watch) {
        job.cancel();
        long start = System.nanoTime();
        while (!watch.isQuiet() && !driver.hasEnded() && System.nanoTime() - start < STOPPING_TIME.toNanos()) {
            LockSupport.parkNanos(Patience.STEP.toNanos() / 10);
        }
    }

    private void checkRunning() {
        if (driver.hasEnded()) {
            throw new SkepException(
                    ErrorCode.CLUSTER,
                    "Spark's application has ended",
                    "The next statement starts a new one. logs/" + SparkLog.NAME + " in SKEP_HOME may say why.");
        }
    }

    /// Gives a task's failure back its own form, and Spark's failures one that the user can read.
    private <T> T call(Supplier<T> work) {
        try {
            return driver.call(work);
        } catch (Exception e) {
            for (Throwable cause : Causes.of(e)) {
                if (cause instanceof TaskFailure failure) {
                    throw Failures.rethrow(failure);
                }
            }
            throw settings.explain("Spark could not run the statement", e);
        }
    }

    @Override
    public void close() {
        release.run();
    }
}
