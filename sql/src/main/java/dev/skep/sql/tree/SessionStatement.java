package dev.skep.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Commands that act on the session. All but `SET TIME ZONE` take raw text and not SQL.
public sealed interface SessionStatement extends Statement {
    /// `SET key=value`. The key keeps its namespace, as in `hivevar:day`; both sides are stripped of blanks.
    record SetValue(String key, String value) implements SessionStatement {}

    /// `SET key`.
    record ShowValue(String key) implements SessionStatement {}

    /// `SET`, or `SET -v` when `withDefaults` is set.
    record ShowValues(boolean withDefaults) implements SessionStatement {}

    /// `RESET [-d] [key ...]`; no keys means all.
    record Reset(List<String> keys, boolean toDefaults) implements SessionStatement {}

    /// @param zone null for `LOCAL`
    record SetTimeZone(@Nullable String zone) implements SessionStatement {}

    /// `dfs -ls /data`, with the words after `dfs`, unquoted.
    record Dfs(List<String> arguments) implements SessionStatement {}

    record AddResources(ResourceKind kind, List<String> paths) implements SessionStatement {}

    /// @param paths empty for all of that kind
    record DeleteResources(ResourceKind kind, List<String> paths) implements SessionStatement {}

    record ListResources(ResourceKind kind, List<String> paths) implements SessionStatement {}

    enum ResourceKind {
        FILE,
        JAR,
        ARCHIVE
    }
}
