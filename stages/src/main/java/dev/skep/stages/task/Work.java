package dev.skep.stages.task;

import java.io.Serializable;
import java.util.Map;

/// What one task does.
///
/// @param tasks how many the stage has
/// @param plan a position in [Code#plans]
/// @param writer its number among the tasks that write the same target
/// @param parts by the id of an [Input]
public record Work(int task, int tasks, int plan, int writer, Map<Integer, Part> parts) implements Serializable {}
