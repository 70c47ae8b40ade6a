package dev.skep.stages.cluster;

import dev.skep.core.settings.Setting;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/// The keys that choose where statements run.
public final class ClusterSettings {
    /// How the keys begin that are passed to Spark.
    public static final String SPARK_PREFIX = "spark.";

    public static final Setting<Boolean> ON_SPARK = new Setting<>(
            "hive.execution.engine",
            "tez",
            ClusterSettings::isSpark,
            "spark runs large statements on a cluster; mr, tez and local all mean this machine.");
    public static final Setting<String> MASTER = Setting.text(
            "spark.master",
            "",
            "The cluster: spark://host:7077, yarn, k8s://https://host:port or local-cluster[2,1,2048].");
    public static final Setting<Long> MIN_INPUT = Setting.size(
            "skep.spark.min.input",
            "256m",
            "A statement whose files are smaller than this in all stays on this machine; 0 sends everything to Spark.");
    public static final Setting<Boolean> SHARED_DISK = Setting.flag(
            "skep.spark.shared.disk",
            false,
            "Whether every executor has this machine's table folders, and SKEP_HOME, at the same paths.");
    public static final Setting<Duration> WAIT = Setting.duration(
            "skep.spark.wait",
            "5m",
            ChronoUnit.SECONDS,
            "How long a statement waits for Spark's application to start, or to be given an executor.");

    public static final List<Setting<?>> ALL = List.of(ON_SPARK, MASTER, MIN_INPUT, SHARED_DISK, WAIT);

    private ClusterSettings() {}

    /// Whether the executors of `master` can only be on this machine.
    public static boolean isOnThisMachine(String master) {
        return master.startsWith("local") || master.matches("spark://(localhost|127\\.0\\.0\\.1):\\d+/?");
    }

    private static boolean isSpark(String engine) {
        return switch (engine.toLowerCase(Locale.ROOT)) {
            case "spark" -> true;
            case "mr", "tez", "local" -> false;
            default -> throw new IllegalArgumentException("It takes spark, or mr, tez or local for this machine.");
        };
    }
}
