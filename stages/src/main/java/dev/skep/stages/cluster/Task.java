package dev.skep.stages.cluster;

import java.util.List;

/// One part of a stage.
///
/// @param inputs the blocks of earlier stages that it may ask for, by position, with [TaskIo#read]
/// @param hosts those that hold its files, the best first
/// @param affinity not negative if it reads files. Tasks with the same number read the same files, so they should go
///     to the same executor, whose cache has them. Consecutive numbers should go to different executors
public record Task(byte[] work, List<Slice> inputs, List<String> hosts, int affinity) {
    public static final int NO_AFFINITY = -1;
}
