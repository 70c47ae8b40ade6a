package dev.skep.formats.container;

import dev.skep.core.vector.Vector;
import dev.skep.formats.Unparsed;
import java.util.List;

/// Decodes the blocks of a [Stretch], for one format. Bytes that make no sense are a [dev.skep.formats.Damage].
public interface Blocks {
    /// Moves to the next block and returns its number of rows, or -1 at the end.
    long next();

    /// The offset in the file of one of the block's rows or, if they have none of their own, of the block.
    long offset(long row);

    void startChunk();

    /// Decodes the block's next `count` rows, at most [dev.skep.formats.serde.Serde#RUN_ROWS].
    void decode(int count);

    /// @param column an index into the wanted columns
    Vector finishChunk(int column);

    default List<Unparsed> unparsed() {
        return List.of();
    }
}
