package dev.skep.tables.cache;

import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.Unparsed;
import org.jspecify.annotations.Nullable;

/// One column of one split, decoded and packed.
///
/// @param ranges of each chunk, if the layout has them
/// @param unparsed the fields that read as NULL because they did not parse, to be told again on each use
public record CachedColumn(
        Column[] chunks,
        @Nullable LongRange[] ranges,
        boolean mayHaveNulls,
        @Nullable Unparsed unparsed,
        long bytes) {}
