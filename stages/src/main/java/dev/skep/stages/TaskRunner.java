package dev.skep.stages;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.stages.cluster.TaskIo;
/// Runs tasks in an executor. Keep one for each process: its tasks share a column cache and a memory budget.
/// Thread-safe.
import java.nio.file.Path;

public final class TaskRunner implements AutoCloseable {
    /// @param memoryBytes for the cache and the operators of all tasks
    /// @param folder on the machine's disk, for spill files
    public TaskRunner(long memoryBytes, Path folder) {}

    /// Runs one attempt on the calling thread, and returns its report.
    public byte[] run(byte[] code, byte[] work, TaskIo io) {
        throw SkepException.notSupported(null, "Running tasks");
    }

    /// Whether another attempt could succeed where one threw `failure`. If not, the stage should fail at once.
    public static boolean worthRetrying(Throwable failure) {
        return !(failure instanceof SkepException known) || known.code() == ErrorCode.FILE_SYSTEM;
    }

    @Override
    public void close() {}
}
