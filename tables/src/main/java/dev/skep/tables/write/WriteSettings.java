package dev.skep.tables.write;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Setting;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.PartitionNames;
import java.util.List;

/// Hive's keys that govern inserts and loads.
public final class WriteSettings {
    public static final Setting<Boolean> DYNAMIC_PARTITIONS = Setting.flag(
            "hive.exec.dynamic.partition", true, "Whether an insert may take partition values from its rows.");
    public static final Setting<String> DYNAMIC_PARTITION_MODE = Setting.text(
            "hive.exec.dynamic.partition.mode",
            "nonstrict",
            "If strict, an insert must state its first partition key.");
    public static final Setting<Long> MOST_PARTITIONS = Setting.number(
            "hive.exec.max.dynamic.partitions", 1000, "The most dynamic partitions that one insert may write.");

    /// Hive's default of 100 guards a task's open files, which Skep bounds by itself.
    public static final Setting<Long> MOST_PARTITIONS_PER_NODE = Setting.number(
            "hive.exec.max.dynamic.partitions.pernode",
            Integer.MAX_VALUE,
            "The most dynamic partitions that one writer may write.");

    public static final Setting<Boolean> CHECK_FORMAT = Setting.flag(
            "hive.fileformat.check", true, "Whether LOAD DATA refuses files of another format than the table's.");

    public static final Setting<Long> FILE_SIZE = Setting.size(
            "hive.merge.size.per.task", "256m", "The size at which a writer completes a file and starts another.");

    public static final Setting<String> DEFAULT_PARTITION = Setting.text(
            "hive.exec.default.partition.name",
            PartitionNames.DEFAULT_VALUE,
            "The value of the dynamic partition that takes NULLs and empty strings.");

    public static final Setting<Boolean> ERROR_ON_EMPTY = Setting.flag(
            "hive.error.on.empty.partition",
            false,
            "Whether an insert into dynamic partitions fails if it has no rows.");

    public static final List<Setting<?>> ALL = List.of(
            DEFAULT_PARTITION,
            ERROR_ON_EMPTY,
            DYNAMIC_PARTITIONS,
            DYNAMIC_PARTITION_MODE,
            MOST_PARTITIONS,
            MOST_PARTITIONS_PER_NODE,
            CHECK_FORMAT,
            FILE_SIZE);

    private WriteSettings() {}

    public static void checkPartitions(FileTarget target, int count, Setting<Long> limit, Settings settings) {
        long most = settings.get(limit);
        if (count > most) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The insert into " + target.describe() + " writes more than " + most + " dynamic partitions",
                    "Partition values come from the last columns of the query. If they are right, raise " + limit.key()
                            + ".");
        }
    }
}
