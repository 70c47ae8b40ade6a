package dev.skep.plan;

import dev.skep.core.type.Type;
import org.jspecify.annotations.Nullable;

/// A column of an intermediate result. The `id` is unique in its statement; the name is only for people.
public record Symbol(int id, String name, Type type) implements Expression {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Symbol symbol && id == symbol.id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
