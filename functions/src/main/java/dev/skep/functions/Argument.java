package dev.skep.functions;

import dev.skep.core.type.Type;
import org.jspecify.annotations.Nullable;

/// What is known of an argument before any row is read.
///
/// @param value a constant's value, as `Values` has it
public record Argument(
        Type type, boolean isConstant, @Nullable Object value) {
    public static Argument of(Type type) {
        return new Argument(type, false, null);
    }

    public static Argument constant(Type type, @Nullable Object value) {
        return new Argument(type, true, value);
    }
}
