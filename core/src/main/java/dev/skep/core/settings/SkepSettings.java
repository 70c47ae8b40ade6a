package dev.skep.core.settings;

import java.util.List;
import java.util.Set;

/// Skep's own keys. Any other key that starts with `skep.` is a misspelling.
public final class SkepSettings {
    public static final Setting<Set<Quirk>> QUIRKS = new Setting<>(
            "skep.quirks", "false", Quirk::parseList, "Where to give Hive's value in place of a safer one.");
    public static final Setting<Long> MEMORY_LIMIT = Setting.size(
            "skep.memory.limit",
            "0",
            "Memory for the column cache and operators; 0 follows what the machine has free, up to 60% of the Java heap.");
    public static final Setting<Boolean> CACHE_ENABLED =
            Setting.flag("skep.cache.enabled", true, "Whether decoded columns are kept in memory between queries.");
    public static final Setting<Long> THREADS =
            Setting.number("skep.threads", 0, "Threads for one statement; 0 takes one for each core.");
    public static final Setting<Boolean> OPTIMIZER_ENABLED = Setting.flag(
            "skep.optimizer.enabled", true, "Whether plans are optimized. Turn it off only to check an answer.");
    public static final Setting<Long> TRASH_DAYS =
            Setting.number("skep.trash.days", 7, "Days for which dropped and overwritten files stay in the trash.");
    public static final Setting<Long> TRASH_SIZE = Setting.size(
            "skep.trash.size", "100g", "The size past which the trash deletes its oldest files; 0 for no limit.");
    public static final Setting<Long> TRASH_MINUTES = Setting.number(
            "skep.trash.minutes", 15, "Minutes for which files stay in the trash even if it is too large.");
    public static final Setting<Long> SPOOL_SIZE = Setting.size(
            "skep.spool.size",
            "20g",
            "The disk that unread results may take, and half of it one user's; 0 for no limit. Read at the start.");
    public static final Setting<Boolean> FORCE_SPILL =
            Setting.flag("skep.debug.spill", false, "Makes operators spill as early as they can, to test spilling.");
    public static final Setting<Boolean> FORCE_SERIALIZE =
            Setting.flag("skep.debug.serialize", false, "Runs each plan from its serialized form, to test that form.");

    public static final List<Setting<?>> ALL = List.of(
            QUIRKS,
            MEMORY_LIMIT,
            CACHE_ENABLED,
            THREADS,
            OPTIMIZER_ENABLED,
            TRASH_DAYS,
            TRASH_SIZE,
            TRASH_MINUTES,
            SPOOL_SIZE,
            FORCE_SPILL,
            FORCE_SERIALIZE);

    private static final int MOST_THREADS = 1024;

    private SkepSettings() {}

    /// How many threads one statement may use.
    public static int threads(Settings settings) {
        long wanted = settings.get(THREADS);
        return wanted > 0
                ? (int) Math.min(wanted, MOST_THREADS)
                : Runtime.getRuntime().availableProcessors();
    }
}
