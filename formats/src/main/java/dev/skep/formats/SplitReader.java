package dev.skep.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Decodes one split, front to back. For one thread.
public interface SplitReader extends AutoCloseable {
    /// The rows in every chunk of a split but the last, so that columns decoded at different times line up.
    int CHUNK_ROWS = 65_536;

    /// The next chunk, which is never empty, or null at the end.
    @Nullable
    Rows next();

    /// The fields so far that were read as NULL because they did not parse: at most one entry for each column.
    default List<Unparsed> unparsed() {
        return List.of();
    }

    @Override
    default void close() {}
}
