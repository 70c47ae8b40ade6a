package dev.skep.tables.statistics;

import dev.skep.core.vector.LongRange;
import org.jspecify.annotations.Nullable;

/// What is certain of a column in every row of a set of files, so that a plan may rely on it.
///
/// @param range bounds on the values other than NULL, if any are known
/// @param unique whether no row is NULL and no two are equal
public record ColumnFacts(@Nullable LongRange range, boolean noNulls, boolean unique) {
    public static final ColumnFacts NONE = new ColumnFacts(null, false, false);
}
