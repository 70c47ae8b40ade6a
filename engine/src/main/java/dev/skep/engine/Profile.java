package dev.skep.engine;

import dev.skep.engine.pipeline.Meter;
import dev.skep.plan.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What each node of a plan did when it ran.
public final class Profile {
    /// @param nanos the node's own time, summed over threads. A column is fetched by the first operator that needs its
    ///     values, and counts in that one's time
    public record Work(long rows, long nanos) {}

    private final IdentityHashMap<Plan, Meter> meters = new IdentityHashMap<>();

    private final IdentityHashMap<Plan, Work> elsewhere = new IdentityHashMap<>();
    private final List<StageWork> stages = new ArrayList<>();

    /// Counts what a task of a cluster did for `node`.
    public synchronized void add(Plan node, Work work) {
        elsewhere.merge(node, work, (a, b) -> new Work(a.rows + b.rows, a.nanos + b.nanos));
    }

    public synchronized void add(StageWork stage) {
        stages.add(stage);
    }

    /// Forgets the work of a run on a cluster that starts again.
    public synchronized void startAgain() {
        elsewhere.clear();
        stages.clear();
    }

    /// Those that have finished; none unless the plan runs on a cluster.
    public synchronized List<StageWork> stages() {
        return List.copyOf(stages);
    }

    /// Null for a node that ran as part of the one above it. While the plan runs, only the rows are up to date.
    public synchronized @Nullable Work workOf(Plan node) {
        Meter meter = meters.get(node);
        if (meter == null) {
            return elsewhere.get(node);
        }
        long nanos = meter.busyNanos() - meter.downstreamNanos();
        for (Plan input : node.inputs()) {
            nanos += meters.getOrDefault(input, new Meter()).downstreamNanos();
        }
        return new Work(meter.rows(), Math.max(0, nanos));
    }

    /// The node's work in words, if it has any of its own.
    public String describe(Plan node) {
        Work work = workOf(node);
        return work == null ? "" : String.format(Locale.ROOT, "%,d rows in %.1f ms", work.rows, work.nanos / 1e6);
    }

    synchronized Meter meter(Plan node) {
        return meters.computeIfAbsent(node, _ -> new Meter());
    }
}
