package dev.skep.engine.pipeline;

/// Where an operator's rows go.
@FunctionalInterface
public interface Receiver {
    /// The sink for one worker of one pipeline. Workers call this at the same time.
    Sink open(Worker worker);
}
