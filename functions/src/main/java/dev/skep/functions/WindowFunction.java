package dev.skep.functions;

/// A function of a row's place in its partition. It only chooses types; the engine computes it.
public interface WindowFunction extends Definition {}
