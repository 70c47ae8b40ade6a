package dev.skep.tables.scan;

import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongRange;
import org.jspecify.annotations.Nullable;

/// Up to 65,536 rows of a scan. Immutable, and valid for as long as it is held.
///
/// @param columns in the order of the scan's fields
/// @param ranges for each column, exact bounds on its values if they are known
public record Chunk(int rows, Column[] columns, @Nullable LongRange[] ranges) {}
