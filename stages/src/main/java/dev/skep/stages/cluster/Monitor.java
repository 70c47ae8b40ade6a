package dev.skep.stages.cluster;

/// The statement for which a cluster works. Any thread may call it.
public interface Monitor {
    /// To be asked several times a second. When it throws, stop the tasks and pass the exception on.
    void checkCancelled();

    /// How many of the stage's tasks have finished so far.
    void progress(int finishedTasks);
}
