package dev.skep.functions.aggregate;

import dev.skep.core.vector.FlatVector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// What one group keeps for an aggregate whose state has no fixed size.
interface Summary {
    /// Takes in a row that is not NULL.
    void add(FlatVector values, int row);

    /// Takes in what [#toBytes] of another summary of the same call gave.
    void merge(ByteBuffer other);

    byte[] toBytes();

    /// The aggregate's value, as `Values` has it. More may be added afterwards.
    @Nullable
    Object result();

    long retainedBytes();
}
