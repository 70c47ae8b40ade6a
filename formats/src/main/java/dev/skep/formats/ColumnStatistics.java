package dev.skep.formats;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.skipping.Bounds;
import org.jspecify.annotations.Nullable;

/// Facts about one column of one split.
///
/// @param range bounds on the values, in the table's type, for integers, dates and decimals that fit a `long`
/// @param bounds the same for any type, as two rows. They need not be values of the column, and leave out NaN
/// @param nulls how many rows are NULL, or -1 if that is not known
public record ColumnStatistics(
        @Nullable LongRange range, @Nullable FlatVector bounds, long nulls) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, -1);

    public ColumnStatistics(@Nullable LongRange range, long nulls) {
        this(range, Bounds.of(range), nulls);
    }
}
