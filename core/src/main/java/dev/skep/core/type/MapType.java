package dev.skep.core.type;

import java.util.List;

/// Keys with their values, in the order in which they were put in.
public record MapType(Type key, Type value) implements Type {
    /// The type of the elements of a map's vector.
    public StructType entry() {
        return new StructType(List.of(new Field("key", key), new Field("value", value)));
    }

    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public String toString() {
        return "map<" + key + "," + value + ">";
    }
}
