package dev.skep.stages.task;

import dev.skep.plan.Plan;
import dev.skep.plan.ScanSource;

/// A leaf of a stage's plan. Each task has its own [Part] of it.
public record Input(int id, String describe) implements ScanSource {
    public static int idOf(Plan.Scan leaf) {
        return ((Input) leaf.source()).id();
    }
}
