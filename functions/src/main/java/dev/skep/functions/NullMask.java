package dev.skep.functions;

import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import org.jspecify.annotations.Nullable;

/// The NULL rows of a kernel's result: those of its arguments, and those that it adds.
public final class NullMask {
    private final int size;
    private final Scratch scratch;
    private boolean @Nullable [] nulls;
    private boolean owned;

    public NullMask(boolean @Nullable [] inherited, int size, Scratch scratch) {
        this.nulls = inherited;
        this.size = size;
        this.scratch = scratch;
    }

    public static NullMask ofEither(Operand a, Operand b, int size, Scratch scratch) {
        return new NullMask(Slots.either(a.nulls(), b.nulls(), size, scratch), size, scratch);
    }

    public boolean has(int row) {
        return nulls != null && nulls[row];
    }

    public void add(int row) {
        if (nulls == null || !owned) {
            boolean[] own = scratch.booleans(size);
            for (int i = 0; i < size; i++) {
                own[i] = has(i);
            }
            nulls = own;
            owned = true;
        }
        nulls[row] = true;
    }

    public boolean @Nullable [] array() {
        return nulls;
    }
}
