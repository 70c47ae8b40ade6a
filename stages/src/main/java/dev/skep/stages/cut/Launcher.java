package dev.skep.stages.cut;

import dev.skep.stages.exchange.Partitioning;

/// Runs the stages that a [Cutter] finds, or only foresees them.
public interface Launcher {
    Output run(Fragment fragment, Partitioning partitioning);
}
