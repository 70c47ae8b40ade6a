package dev.skep.spark.task;

import java.nio.file.Path;

/// Runs tasks with Skep's operators. An executor has one, whose column cache lasts as long as it does.
public interface Engine {
    /// Called once, before any task.
    void open(long memoryBytes, Path spillFolder);

    /// Returns the task's report.
    ///
    /// @throws TaskFailure whatever went wrong
    byte[] run(byte[] code, byte[] work, Attempt attempt);
}
