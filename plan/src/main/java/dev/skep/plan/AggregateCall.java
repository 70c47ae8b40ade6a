package dev.skep.plan;

import dev.skep.functions.BoundFunction;
import java.io.Serializable;
import java.util.List;

/// An aggregate over the rows of a group for which `filter` is true.
public record AggregateCall(
        Symbol output, BoundFunction function, List<Expression> arguments, boolean distinct, Expression filter)
        implements Serializable {}
