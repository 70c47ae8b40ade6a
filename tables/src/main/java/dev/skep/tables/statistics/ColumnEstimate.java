package dev.skep.tables.statistics;

import dev.skep.core.vector.LongRange;
import org.jspecify.annotations.Nullable;

/// A guess at a column, good for choosing a plan and for nothing else.
///
/// @param distinct values other than NULL
/// @param range null unless the layout is `LONG` and a value was seen
public record ColumnEstimate(
        double distinct, double nullFraction, @Nullable LongRange range) {}
