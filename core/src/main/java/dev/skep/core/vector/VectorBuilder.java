package dev.skep.core.vector;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Collects values into a flat vector that owns its memory. For one thread.
public abstract sealed class VectorBuilder
        permits LongBuilder, DoubleBuilder, WideBuilder, BytesBuilder, ArrayBuilder, StructBuilder {
    private static final int MOST_SLOTS = Integer.MAX_VALUE - 16;

    int size;
    private int capacity;
    private boolean @Nullable [] nulls;

    public static VectorBuilder of(Type type) {
        return switch (type.layout()) {
            case LONG -> new LongBuilder();
            case DOUBLE -> new DoubleBuilder();
            case WIDE -> new WideBuilder(type instanceof DecimalType);
            case BYTES -> new BytesBuilder();
            case ARRAY -> new ArrayBuilder(of(Types.children(type).getFirst()));
            case STRUCT ->
                new StructBuilder(
                        Types.children(type).stream().map(VectorBuilder::of).toList());
        };
    }

    /// A copy of `vector` that outlives any scratch memory and keeps nothing else alive.
    public static FlatVector copy(Type type, Vector vector, Scratch scratch) {
        VectorBuilder builder = of(type);
        builder.appendAll(vector.flatten(scratch));
        return builder.build();
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        reserve(1);
        mask()[size] = true;
        appendFiller();
    }

    public final void append(FlatVector source, int row) {
        if (this instanceof LongBuilder target && source instanceof LongVector longs && !longs.isNull(row)) {
            target.appendLong(longs.values()[row]);
        } else if (source.isNull(row)) {
            appendNull();
        } else {
            appendValue(source, row);
        }
    }

    public final void appendAll(FlatVector source) {
        appendRange(source, 0, source.size());
    }

    public final void appendRange(FlatVector source, int from, int count) {
        reserve(count);
        boolean[] sourceNulls = source.nulls();
        if (sourceNulls != null) {
            for (int i = 0; i < count; i++) {
                if (sourceNulls[from + i]) {
                    mask()[size + i] = true;
                }
            }
        }
        copyValues(source, from, count);
        size += count;
    }

    /// The values so far, without copying them. Later appends leave the returned vector as it is.
    public abstract FlatVector build();

    /// Makes room for `count` more rows.
    public final void reserve(int count) {
        if (count > capacity - size) {
            capacity = grownLength(capacity, (long) size + count);
            nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
            resize(capacity);
        }
    }

    static int grownLength(int length, long needed) {
        if (needed > MOST_SLOTS) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "One column of an intermediate result is larger than 2 GB",
                    "Filter earlier, or select fewer or shorter values.");
        }
        return (int) Math.min(MOST_SLOTS, Math.max(needed, 2L * length));
    }

    final boolean @Nullable [] nulls() {
        return nulls;
    }

    abstract void resize(int slots);

    /// Appends the harmless value that lies under a NULL.
    abstract void appendFiller();

    abstract void appendValue(FlatVector source, int row);

    /// Fills the `count` reserved slots from `size` on.
    abstract void copyValues(FlatVector source, int from, int count);

    private boolean[] mask() {
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        return nulls;
    }
}
