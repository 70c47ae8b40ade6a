package dev.skep.engine;

import dev.skep.plan.Plan;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// One stage of a plan that runs on a cluster.
///
/// @param heading its number, its tasks and where its rows go
/// @param plans each task runs one of these
/// @param figures null if it is only foreseen
public record StageWork(
        String heading, List<Plan> plans, @Nullable Figures figures) {
    /// Sums over the tasks, but for `wallNanos`.
    ///
    /// @param fileBytes the length of the files that were scanned, with the columns that were not read
    /// @param readBytes of earlier stages' blocks; compressed, as `writtenBytes` are
    public record Figures(
            long fileBytes, long readBytes, long writtenRows, long writtenBytes, long cpuNanos, long wallNanos) {}

    public String describe() {
        return figures == null
                ? heading
                : String.format(
                        Locale.ROOT,
                        "%s  [%,d bytes of files and %,d of stages in; %,d rows and %,d bytes out;"
                                + " %.1f ms of CPU in %.1f ms]",
                        heading,
                        figures.fileBytes,
                        figures.readBytes,
                        figures.writtenRows,
                        figures.writtenBytes,
                        figures.cpuNanos / 1e6,
                        figures.wallNanos / 1e6);
    }
}
