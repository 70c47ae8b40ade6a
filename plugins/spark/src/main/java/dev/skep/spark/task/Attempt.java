package dev.skep.spark.task;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.AbstractIterator;

/// One attempt at a task. Skep's operators push their blocks and Spark's writer pulls them, so the operators run on a
/// thread of their own.
public final class Attempt {
    private static final int QUEUED_BLOCKS = 16;
    private static final long PATIENCE_MILLIS = 100;
    private static final Product2<Integer, byte[]> END = new Tuple2<>(-1, new byte[0]);

    private final ClassLoader sparksLoader = Thread.currentThread().getContextClassLoader();
    private final TaskContext context;
    private final List<BlockRange> inputs;
    private final Map<String, Parcel> files;
    private final BlockingQueue<Product2<Integer, byte[]>> blocks = new ArrayBlockingQueue<>(QUEUED_BLOCKS);
    private volatile boolean abandoned;
    private volatile @Nullable Throwable failure;

    Attempt(TaskContext context, List<BlockRange> inputs, Map<String, Parcel> files) {
        this.context = context;
        this.inputs = inputs;
        this.files = files;
    }

    public Iterator<byte[]> read(int input) {
        Iterator<byte[]> fetched = asSpark(() -> inputs.get(input).read(context));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return asSpark(fetched::hasNext);
            }

            @Override
            public byte[] next() {
                return asSpark(fetched::next);
            }
        };
    }

    private <T> T asSpark(Supplier<T> work) {
        return ContextLoader.with(sparksLoader, work);
    }

    public void write(int partition, byte[] block) {
        hand(new Tuple2<>(partition, block));
    }

    public Path localCopy(String driverPath) {
        Parcel file = files.get(driverPath);
        return file == null ? Path.of(driverPath) : asSpark(file::open);
    }

    public boolean isKilled() {
        return abandoned || context.isInterrupted();
    }

    /// Starts `work`, and returns the blocks that it writes.
    scala.collection.Iterator<Product2<Integer, byte[]>> start(Runnable work) {
        Future<?> running = ThisExecutor.THREADS.submit(() -> runToEnd(work));
        Blocks written = new Blocks();
        context.addTaskCompletionListener((TaskCompletionListener) _ -> {
            if (written.next != END) {
                abandoned = true;
                running.cancel(true);
            }
        });
        return written;
    }

    private void runToEnd(Runnable work) {
        // A failed fetch marks the thread's task. That is how Spark knows to make the lost blocks again.
        TaskContext$.MODULE$.setTaskContext(context);
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            TaskContext$.MODULE$.unset();
            hand(END);
        }
    }

    private void hand(Product2<Integer, byte[]> block) {
        try {
            boolean taken = false;
            while (!taken && !abandoned) {
                taken = blocks.offer(block, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            failure = failure == null ? e : failure;
            blocks.clear();
            blocks.add(END);
        }
    }

    private final class Blocks extends AbstractIterator<Product2<Integer, byte[]>> {
        private @Nullable Product2<Integer, byte[]> next;

        @Override
        public boolean hasNext() {
            if (next == null) {
                next = take();
            }
            if (next == END) {
                context.taskMetrics().mergeShuffleReadMetrics();
                context.killTaskIfInterrupted();
                if (failure instanceof Throwable thrown) {
                    throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
                }
            }
            return next != END;
        }

        @Override
        public Product2<Integer, byte[]> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Product2<Integer, byte[]> block = Objects.requireNonNull(next);
            next = null;
            return block;
        }

        /// A task that is killed still waits for its operators, so that it writes no file after it has ended.
        private Product2<Integer, byte[]> take() {
            while (true) {
                try {
                    return blocks.take();
                } catch (InterruptedException _) {
                    // The operators see for themselves that it was killed.
                }
            }
        }
    }
}
