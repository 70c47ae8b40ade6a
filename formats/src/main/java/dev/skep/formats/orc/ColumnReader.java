package dev.skep.formats.orc;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Decodes one column of a stripe, front to back.
interface ColumnReader {
    /// The next `count` rows.
    ///
    /// @param parent the rows at which an enclosing value is NULL, for which the file holds nothing
    Vector read(int count, Nulls parent);

    default FlatVector readFlat(int count, Nulls parent) {
        return read(count, parent).flatten(Scratch.HEAP);
    }
}
