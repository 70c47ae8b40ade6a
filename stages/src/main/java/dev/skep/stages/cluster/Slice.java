package dev.skep.stages.cluster;

/// The blocks that a range of a stage's tasks wrote to a range of partitions. Both ranges exclude their ends.
public record Slice(Shuffle shuffle, int fromTask, int toTask, int fromPartition, int toPartition) {}
