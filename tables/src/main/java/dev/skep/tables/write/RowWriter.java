package dev.skep.tables.write;

import dev.skep.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes rows to staged files. For one thread at a time.
public interface RowWriter {
    /// @param batch the data columns, then every partition key
    void write(Batch batch);

    /// Completes the files, and describes each in a row of [StagedFile#COLUMNS].
    List<List<@Nullable Object>> finish();

    /// Lets go of files and memory after a failure. Harmless after [#finish].
    void abort();
}
