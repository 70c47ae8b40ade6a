package dev.skep.core.type;

/// A list of values of one type.
public record ArrayType(Type element) implements Type {
    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public String toString() {
        return "array<" + element + ">";
    }
}
