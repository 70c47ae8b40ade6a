package dev.skep.expressions.loop;

import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.catalog.RowMethod;
import java.lang.constant.ClassDesc;
import org.jspecify.annotations.Nullable;

/// What a generated loop implements. Each is a class of its own, so the JIT inlines the one method that it calls.
interface RowLoop {
    /// Where the results go, which the method's return type decides.
    enum Output {
        /// A `long[]`.
        LONGS,
        /// A `double[]`.
        DOUBLES,
        /// A `VectorBuilder`, which the method itself appends to.
        BUILDER,
        /// A [SliceWriter].
        SLICES,
        /// A [ValueWriter].
        VALUES,
        /// An [ObjectWriter].
        OBJECTS;

        static Output of(RowMethod method) {
            ClassDesc returned = method.javaType().returnType();
            return switch (returned.displayName()) {
                case "void" -> BUILDER;
                case "double", "float" -> DOUBLES;
                case "Bytes" -> SLICES;
                case "Value" -> VALUES;
                default -> returned.isPrimitive() ? LONGS : OBJECTS;
            };
        }
    }

    /// @param inputs for each parameter of the method, its reader or its value
    /// @param skipped the rows whose result is NULL without a call
    void run(@Nullable Object[] inputs, Object output, boolean @Nullable [] skipped, int size);

    /// Ends a row of a method that appends to `out`.
    static void endRow(VectorBuilder out, int row) {
        if (out.size() == row) {
            out.appendNull();
        }
    }
}
