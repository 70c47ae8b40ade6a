package dev.skep.formats.skipping;

import dev.skep.core.value.HybridCalendar;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;

/// Tells for certain that one column of one split lacks a value.
@FunctionalInterface
public interface BloomFilter {
    /// Stands in where the file has no filter that can be used.
    BloomFilter NONE = (_, _) -> true;

    /// @param values of the table's type, and not NULL at `row`
    boolean mayContain(FlatVector values, int row);

    /// This filter for dates, which it may hold in another calendar if they are old.
    default BloomFilter ofDates() {
        return (values, row) -> Ordering.low(values, row) < HybridCalendar.SWITCH_DAY + 10 || mayContain(values, row);
    }
}
