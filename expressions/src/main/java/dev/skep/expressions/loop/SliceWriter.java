package dev.skep.expressions.loop;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Scratch;
import dev.skep.functions.row.Bytes;
import org.jspecify.annotations.Nullable;

/// Collects the [Bytes] that a method returns. While they are all parts of one array, no text is copied.
final class SliceWriter {
    private final int[] starts;
    private final int[] ends;
    private final boolean[] nulls;
    private boolean anyNull;
    private int size;
    private byte @Nullable [] shared;
    private @Nullable BytesBuilder copies;

    SliceWriter(int capacity, Scratch scratch) {
        starts = scratch.ints(capacity);
        ends = scratch.ints(capacity);
        nulls = scratch.booleans(capacity);
    }

    void write(@Nullable Bytes value) {
        if (copies != null || value != null && value.data() != shared) {
            writeUnshared(value);
            return;
        }
        anyNull |= value == null;
        nulls[size] = value == null;
        starts[size] = value == null ? 0 : value.start();
        ends[size++] = value == null ? 0 : value.end();
    }

    BytesVector build() {
        return copies != null
                ? copies.build()
                : new BytesVector(size, shared == null ? new byte[0] : shared, starts, ends, anyNull ? nulls : null);
    }

    private void writeUnshared(@Nullable Bytes value) {
        if (shared == null && value != null) {
            shared = value.data();
            write(value);
            return;
        }
        BytesBuilder builder = copies;
        if (builder == null) {
            builder = new BytesBuilder();
            builder.appendAll(build());
            copies = builder;
        }
        if (value == null) {
            builder.appendNull();
        } else {
            builder.appendBytes(value.data(), value.start(), value.end());
        }
    }
}
