package dev.skep.formats;

import dev.skep.core.vector.LongRange;
import org.jspecify.annotations.Nullable;

/// Facts about one column of one split.
///
/// @param range bounds on the values, in the table's type, for integers, dates and decimals that fit a `long`
/// @param nulls how many rows are NULL, or -1 if that is not known
public record ColumnStatistics(@Nullable LongRange range, long nulls) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, -1);
}
