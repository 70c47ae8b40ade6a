package dev.skep.stages.cut;

import dev.skep.core.settings.Settings;
import dev.skep.stages.StageSettings;

/// How many tasks and partitions some bytes are worth.
///
/// @param slots the tasks that can run at once
public record Sizing(int slots, long task, long leastTask, long broadcast, long leastFile) {
    /// A power of two, as every count of hash partitions is.
    static final int MOST_PARTITIONS = 1 << 13;

    private static final int MOST_TASKS = 1 << 16;
    /// Enough for measured partitions to be grouped into tasks of like size.
    private static final int PARTITIONS_PER_TASK = 4;

    public static Sizing of(int slots, Settings settings) {
        return new Sizing(
                slots,
                Math.max(1, settings.get(StageSettings.TASK_SIZE)),
                Math.clamp(settings.get(StageSettings.LEAST_TASK_SIZE), 1, 1L << 40),
                settings.get(StageSettings.BROADCAST_SIZE),
                Math.max(1, settings.get(StageSettings.LEAST_FILE_SIZE)));
    }

    /// Few tasks, since each builds its own join tables and partial aggregates, and in full waves.
    int tasks(double bytes, long least) {
        double waves = Math.max(1, Math.ceil(bytes / task / slots));
        return (int) Math.clamp(Math.min(Math.ceil(bytes / least), waves * slots), 1, MOST_TASKS);
    }

    /// An estimate may be far too low, so there are always enough to keep all slots busy.
    int partitions(double estimatedBytes) {
        long wanted = (long) PARTITIONS_PER_TASK * Math.max(slots, tasks(estimatedBytes, leastTask));
        return (int) Math.min(MOST_PARTITIONS, Long.highestOneBit(wanted - 1) << 1);
    }

    /// A side of a join that is broadcast however many tasks read it.
    long smallSide() {
        return broadcast / 16;
    }

    /// What the driver may scan or compute by itself, sooner than the cluster could start a stage.
    public long driverBytes() {
        return 4 * leastTask;
    }
}
