package dev.skep.stages.cluster;

import java.nio.file.Path;
import java.util.Iterator;

/// What a cluster gives to one attempt at a task. Only the thread that runs the task calls it.
public interface TaskIo {
    /// The blocks of the slice at this position of [Task#inputs], in any order. It may be asked for more than once, or
    /// never. What it throws passes through the task unchanged.
    Iterator<byte[]> read(int input);

    /// Takes a block, which is compressed already and is never changed afterwards.
    void write(int partition, byte[] block);

    /// This executor's copy of one of [Stage#files], given by its path on the driver. Any other path, such as
    /// that of an added file which has been deleted since, comes back as it is.
    Path localCopy(String driverPath);

    /// Whether the attempt should stop. Unlike the others, this is called from any thread.
    boolean isKilled();
}
