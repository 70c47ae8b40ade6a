package dev.skep.expressions.loop;

import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.functions.row.Value;
import org.jspecify.annotations.Nullable;

/// Collects the [Value]s that a method returns as rows of the one vector that holds them, and gathers those at the end.
final class ValueWriter {
    private final int[] rows;
    private final boolean[] nulls;
    private boolean anyNull;
    private int size;
    private @Nullable FlatVector source;

    ValueWriter(int capacity, Scratch scratch) {
        rows = scratch.ints(capacity);
        nulls = scratch.booleans(capacity);
    }

    void write(@Nullable Value value) {
        if (value != null && value.vector() != source) {
            adopt(value.vector());
        }
        anyNull |= value == null;
        nulls[size] = value == null;
        rows[size++] = value == null ? 0 : value.row();
    }

    Vector build(Type type, Scratch scratch) {
        if (source == null) {
            return new ConstantVector(size, Values.vectorOf(type, null));
        }
        FlatVector values = source.gather(rows, size, scratch);
        return anyNull ? values.withNulls(Slots.either(values.nulls(), nulls, size, scratch)) : values;
    }

    private void adopt(FlatVector vector) {
        if (source != null) {
            throw new IllegalStateException("A method returned values from different places; see Scalar");
        }
        source = vector;
    }
}
