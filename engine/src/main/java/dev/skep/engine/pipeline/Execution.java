package dev.skep.engine.pipeline;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryShare;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.vector.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// What the operators of one running plan share: threads, memory, spill space and counters.
///
/// Operators start their pipelines from one thread. Only [#forEach] may also be called within a pipeline.
public final class Execution implements AutoCloseable {
    /// Waking a thread costs more than it saves on fewer rows, and one thread keeps small results in a steady order.
    private static final long FEWEST_PARALLEL_ROWS = 16_384;

    private final StatementContext context;
    private final Path spillFolder;
    private final int threads;
    private final MemoryShare memory;
    private final Set<Runnable> cleanUps = ConcurrentHashMap.newKeySet();
    private final AtomicInteger pipelines = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();
    private Meter meter = new Meter();

    public Execution(StatementContext context, Path spillFolder) {
        this.context = context;
        this.spillFolder = spillFolder;
        memory = context.memory().openShare(context::checkCancelled);
        threads = SkepSettings.threads(context.settings());
    }

    public StatementContext context() {
        return context;
    }

    public Environment environment() {
        return context.environment();
    }

    public Path spillFolder() {
        return spillFolder;
    }

    public int threads() {
        return threads;
    }

    /// Pushes every morsel into `receiver`, on as many threads as about `rows` rows are worth.
    public boolean run(int morsels, long rows, Source source, Receiver receiver) {
        if (morsels == 0) {
            return true;
        }
        Pipeline pipeline = newPipeline(source);
        long start = System.nanoTime();
        running.incrementAndGet();
        try {
            return pipeline.run(morsels, rows < FEWEST_PARALLEL_ROWS ? 1 : Math.min(threads, morsels), receiver);
        } finally {
            // An outer pipeline counts the caller's time already.
            meter.addBusy(pipeline.busyNanos() - (running.decrementAndGet() > 0 ? System.nanoTime() - start : 0));
        }
    }

    /// Work that may use a thread's scratch memory.
    @FunctionalInterface
    public interface Task {
        void run(int number, Scratch scratch);
    }

    /// Runs `count` independent tasks, which together touch about `rows` rows.
    public void forEach(int count, long rows, Task task) {
        Source source = (number, _, scratch) -> {
            task.run(number, scratch);
            return true;
        };
        run(count, rows, source, _ -> _ -> true);
    }

    /// The result of one task, whose time counts for the running operator.
    public <T> T compute(Function<Scratch, T> task) {
        List<T> result = new ArrayList<>(1);
        forEach(1, 0, (_, scratch) -> result.add(task.apply(scratch)));
        return result.getFirst();
    }

    /// The sink of a receiver that will get all its rows one call at a time, whichever thread makes the call.
    public Sink openSerial(Receiver receiver) {
        return receiver.open(new Worker(newPipeline((_, _, _) -> true), 0));
    }

    /// `operator`, with its rows and time counted in `own`.
    public Operator metered(Operator operator, Meter own) {
        return (receiver, filters) -> {
            Meter outer = meter;
            meter = own;
            try {
                return operator.run(worker -> own.counting(receiver.open(worker), context), filters);
            } finally {
                meter = outer;
            }
        };
    }

    /// An empty reservation that is released, at the latest, when the plan ends.
    ///
    /// @param purpose names the operator in the error that says memory ran out
    public Reservation reserve(String purpose) {
        return new Reservation(memory, context.memory().limit(), purpose);
    }

    /// Notes that rows are going to the client, which may be slow to take them.
    public void delivering() {
        memory.delivering();
    }

    public void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    @Override
    public void close() {
        try (memory) {
            cleanUps.forEach(Runnable::run);
        }
    }

    private Pipeline newPipeline(Source source) {
        return new Pipeline(pipelines.incrementAndGet(), source, context);
    }
}
