package dev.skep.session;

/// How a statement that succeeded ended.
///
/// @param rows the rows of its result if it has one, or else the rows that it wrote
public record Outcome(boolean hasResult, long rows) {}
