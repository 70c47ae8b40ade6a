package dev.skep.stages.task;

import dev.skep.tables.layout.FileSet;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What one task reads of an [Input].
public sealed interface Part extends Serializable {
    record Files(FileSet files) implements Part {}

    /// Blocks that are few enough to come with the task.
    record Blocks(List<byte[]> blocks) implements Part {}

    /// The blocks of the task's slices from `from` up to `to`.
    ///
    /// @param checksum what they must add up to; null if a task that runs again is sure to write the same rows
    record Fetched(int from, int to, @Nullable Long checksum) implements Part {}
}
