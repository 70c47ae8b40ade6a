package dev.skep.stages.cluster;

import java.util.List;

/// Runs stages. It knows nothing of plans: code, tasks, blocks and reports are only bytes. Thread-safe.
public interface Cluster {
    /// How many tasks can run at once, as far as is known; at least 1.
    int slots();

    /// Runs each task of `stage` through a `TaskRunner`, and returns when all have succeeded. It may try a task
    /// any number of times, also at once, and again later if its blocks are lost. A failed attempt leaves no
    /// blocks. If a `SkepException` in a task is why the stage failed, that is what this throws.
    Shuffle run(Stage stage, Monitor monitor);

    /// Brings the blocks of `slice` to the driver, in any order. A slice is a few tens of megabytes at most.
    List<byte[]> fetch(Slice slice, Monitor monitor);
}
