package dev.skep.formats.parquet;

import dev.skep.core.vector.FlatVector;

/// Writes one column of one row group.
interface ChunkWriter {
    void write(FlatVector values);

    /// Hands what is left to the row group's pages.
    void flush();

    long retainedBytes();
}
