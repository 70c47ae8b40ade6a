package dev.skep.formats;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import java.io.IOException;

/// Writes one file. For one thread.
public interface BatchWriter {
    /// Appends rows whose columns are those that the file was created with.
    void write(Batch batch);

    /// Completes the file and closes its stream.
    void finish();

    /// An estimate of the heap that this writer holds now.
    long retainedBytes();

    static SkepException failure(IOException cause) {
        return new SkepException(ErrorCode.FILE_SYSTEM, "Cannot write a file: " + cause.getMessage()).causedBy(cause);
    }
}
