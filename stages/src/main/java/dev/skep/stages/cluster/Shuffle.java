package dev.skep.stages.cluster;

import java.util.List;

/// The blocks that a finished stage wrote. They can be read any number of times until it is closed.
public interface Shuffle extends AutoCloseable {
    /// For each task, what one of its successful attempts returned: measured sizes, and its rows if they are few.
    List<byte[]> reports();

    @Override
    void close();
}
