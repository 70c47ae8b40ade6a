package dev.skep.stages;

import dev.skep.core.settings.Setting;
import java.util.List;

/// The keys that govern how a plan is cut into stages and tasks.
public final class StageSettings {
    public static final Setting<Long> TASK_SIZE = Setting.size(
            "skep.stages.task.size",
            "512m",
            "On a cluster, the input past which a stage gets more tasks than can run at once.");
    public static final Setting<Long> LEAST_TASK_SIZE = Setting.size(
            "skep.stages.task.min.size", "4m", "On a cluster, the least input that is worth a task of its own.");
    public static final Setting<Long> BROADCAST_SIZE = Setting.size(
            "skep.stages.broadcast.size",
            "128m",
            "On a cluster, the largest side of a join, measured in memory, that is sent to all tasks if it could be shuffled.");
    public static final Setting<Long> LEAST_FILE_SIZE = Setting.size(
            "skep.stages.file.min.size",
            "32m",
            "On a cluster, the least rows, measured in memory, that are worth a writer of their own.");
    public static final Setting<Long> IN_PROCESS = Setting.number(
            "skep.debug.stages",
            0,
            "Runs each plan as stages on a cluster of this many slots within the process, to test them.");
    public static final Setting<Long> FAULTS = Setting.number(
            "skep.debug.stages.faults",
            0,
            "Unless 0, the seed from which that cluster fails, repeats and loses tasks.");

    public static final List<Setting<?>> ALL =
            List.of(TASK_SIZE, LEAST_TASK_SIZE, BROADCAST_SIZE, LEAST_FILE_SIZE, IN_PROCESS, FAULTS);

    private StageSettings() {}
}
