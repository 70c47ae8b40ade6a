package dev.skep.stages.cluster;

import java.nio.file.Path;
import java.util.List;

/// Tasks that run the same code on different rows.
///
/// @param name for people
/// @param code the same for all tasks, and up to hundreds of megabytes, so it is to be sent once to each executor
/// @param partitions the tasks write blocks to partitions below this number, which is at least 1
/// @param files on the driver's disk; tasks ask for them with [TaskIo#localCopy]
public record Stage(String name, byte[] code, List<Task> tasks, int partitions, List<Path> files) {}
