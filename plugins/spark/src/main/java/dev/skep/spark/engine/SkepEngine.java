package dev.skep.spark.engine;

import dev.skep.spark.task.Attempt;
import dev.skep.spark.task.Engine;
import dev.skep.spark.task.TaskFailure;
import dev.skep.stages.TaskRunner;
import dev.skep.stages.cluster.TaskIo;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Hands tasks to the executor's [TaskRunner].
public final class SkepEngine implements Engine {
    private @Nullable TaskRunner runner;

    private record Io(Attempt attempt) implements TaskIo {
        @Override
        public Iterator<byte[]> read(int input) {
            return attempt.read(input);
        }

        @Override
        public void write(int partition, byte[] block) {
            attempt.write(partition, block);
        }

        @Override
        public Path localCopy(String driverPath) {
            return attempt.localCopy(driverPath);
        }

        @Override
        public boolean isKilled() {
            return attempt.isKilled();
        }
    }

    @Override
    public void open(long memoryBytes, Path spillFolder) {
        runner = new TaskRunner(memoryBytes, spillFolder);
    }

    @Override
    @SuppressWarnings("UnusedException")
    public byte[] run(byte[] code, byte[] work, Attempt attempt) {
        Thread.currentThread().setContextClassLoader(SkepEngine.class.getClassLoader());
        try {
            return Objects.requireNonNull(runner).run(code, work, new Io(attempt));
        } catch (Throwable failure) {
            throw new TaskFailure(Failures.serialize(failure), TaskRunner.worthRetrying(failure));
        }
    }
}
