package dev.skep.stages;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.plan.PlanCodec;
import dev.skep.stages.cluster.TaskIo;
import dev.skep.stages.exchange.ExchangeWriter;
import dev.skep.stages.task.Attempt;
import dev.skep.stages.task.Code;
import dev.skep.stages.task.Localizer;
import dev.skep.stages.task.Report;
import dev.skep.stages.task.TaskTables;
import dev.skep.stages.task.Work;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileSystems;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/// Runs tasks in an executor. Keep one for each process: its tasks share a column cache and a memory budget.
/// Thread-safe.
public final class TaskRunner implements AutoCloseable {
    private static final long KILL_CHECK_MILLIS = 50;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final MemoryBudget memory;
    private final ColumnCache cache;
    private final Path folder;
    private final Map<Code.Site, FileSystems> sites = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("skep-task-watcher").factory());

    /// @param memoryBytes for the cache and the operators of all tasks
    /// @param folder on the machine's disk, for spill files
    public TaskRunner(long memoryBytes, Path folder) {
        this(new MemoryBudget(memoryBytes), folder);
    }

    public TaskRunner(MemoryBudget memory, Path folder) {
        this.memory = memory;
        this.cache = new ColumnCache(memory);
        this.folder = folder;
    }

    /// Runs one attempt on the calling thread, and returns its report.
    public byte[] run(byte[] codeBytes, byte[] workBytes, TaskIo io) {
        long start = THREADS.getCurrentThreadCpuTime();
        Work work = PlanCodec.deserialize(workBytes, Work.class, UnaryOperator.identity());
        Localizer localizer = new Localizer(io::localCopy, new AtomicLong(), work.tasks());
        Code code = PlanCodec.deserialize(codeBytes, Code.class, localizer::adapt);
        localizer.keys().set(code.firstKey() + work.task());
        List<String> messages = Collections.synchronizedList(new ArrayList<>());
        StatementContext context = new StatementContext(code.environment(), memory, messages::add);
        Future<?> watch = watcher.scheduleWithFixedDelay(
                () -> {
                    if (io.isKilled()) {
                        context.cancel();
                    }
                },
                KILL_CHECK_MILLIS,
                KILL_CHECK_MILLIS,
                TimeUnit.MILLISECONDS);
        try {
            FileSystem files = files(code.site()).configuredBy(context::settings);
            Attempt attempt = new Attempt(code, work, new TaskTables(files, cache, code.moves()), io::read, context);
            ExchangeWriter writer = attempt.newWriter(io::write);
            attempt.run(folder, writer::write);
            Report report = attempt.report(
                    writer.finish(),
                    THREADS.getCurrentThreadCpuTime() - start,
                    List.copyOf(messages),
                    localizer.keys().get());
            return PlanCodec.serialize(report, _ -> {});
        } catch (SkepException e) {
            throw e.code() == ErrorCode.OUT_OF_MEMORY
                    ? new SkepException(
                                    e.code(),
                                    e.position(),
                                    e.getMessage(),
                                    Objects.toString(e.hint(), "")
                                            + " On a cluster, spark.executor.memory sets the limit.")
                            .causedBy(e)
                    : e;
        } finally {
            watch.cancel(false);
            context.end();
        }
    }

    private FileSystems files(Code.Site site) {
        return sites.computeIfAbsent(
                site, _ -> FileSystems.attach(Path.of(site.home()), Lists.map(site.hadoopFiles(), Path::of)));
    }

    /// Whether another attempt could succeed where one threw `failure`. If not, the stage should fail at once.
    public static boolean worthRetrying(Throwable failure) {
        return !(failure instanceof SkepException known) || known.code() == ErrorCode.FILE_SYSTEM;
    }

    @Override
    public void close() {
        watcher.shutdownNow();
        sites.values().forEach(FileSystems::close);
        cache.clear();
    }
}
