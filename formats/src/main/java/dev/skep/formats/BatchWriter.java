package dev.skep.formats;

import dev.skep.core.vector.Batch;

/// Writes one file. For one thread.
public interface BatchWriter {
    /// Appends rows whose columns are those that the file was created with.
    void write(Batch batch);

    /// Completes the file and closes its stream.
    void finish();

    /// An estimate of the heap that this writer holds now.
    long retainedBytes();
}
