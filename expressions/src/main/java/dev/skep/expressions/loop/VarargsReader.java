package dev.skep.expressions.loop;

import org.jspecify.annotations.Nullable;

/// Gives the trailing arguments of each row in one array, which it uses again for the next.
final class VarargsReader {
    private final Reader[] readers;
    private final @Nullable Object[] values;

    VarargsReader(Class<?> elementType, Reader[] readers) {
        this.readers = readers;
        this.values = (Object[]) java.lang.reflect.Array.newInstance(elementType, readers.length);
    }

    Object read(int row) {
        for (int i = 0; i < readers.length; i++) {
            Object value = readers[i].read(readers[i].isConstant() ? 0 : row);
            if (values[i] != value) { // A view stays the same object, and storing it again costs a type check.
                values[i] = value;
            }
        }
        return values;
    }
}
