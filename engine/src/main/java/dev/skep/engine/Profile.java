package dev.skep.engine;

import dev.skep.engine.pipeline.Meter;
import dev.skep.plan.Plan;
import java.util.IdentityHashMap;
import java.util.Locale;

/// What each node of a plan did when it ran.
public final class Profile {
    private final IdentityHashMap<Plan, Meter> meters = new IdentityHashMap<>();

    /// The node's rows and its own time, summed over threads; empty for a node that ran as part of the one above it.
    ///
    /// A column is fetched by the first operator that needs its values, and counts in that one's time.
    public String describe(Plan node) {
        Meter meter = meters.get(node);
        if (meter == null) {
            return "";
        }
        long nanos = meter.busyNanos() - meter.downstreamNanos();
        for (Plan input : node.inputs()) {
            nanos += meters.getOrDefault(input, new Meter()).downstreamNanos();
        }
        return String.format(Locale.ROOT, "%,d rows in %.1f ms", meter.rows(), Math.max(0, nanos) / 1e6);
    }

    Meter meter(Plan node) {
        return meters.computeIfAbsent(node, _ -> new Meter());
    }
}
