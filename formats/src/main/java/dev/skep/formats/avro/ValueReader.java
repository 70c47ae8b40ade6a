package dev.skep.formats.avro;

import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.serde.ByteCursor;

/// Decodes values of one schema as one SQL type.
interface ValueReader {
    /// Appends the next value.
    void read(ByteCursor in, VectorBuilder out);
}
