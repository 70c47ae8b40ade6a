package dev.skep.stages.cut;

import dev.skep.plan.Symbol;

/// A runtime filter between stages: a row whose `column` is not among the keys will find no match.
public record KeyDemand(Symbol column, KeySource source) {}
