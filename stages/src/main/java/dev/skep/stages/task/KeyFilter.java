package dev.skep.stages.task;

import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.io.Serializable;

/// A join's word to a leaf of an earlier stage than its own: rows whose `column` is no `key` will find no match.
///
/// @param rows the join's right side, or only its keys
public record KeyFilter(Symbol column, Plan.Scan rows, Expression key) implements Serializable {}
