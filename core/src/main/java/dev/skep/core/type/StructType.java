package dev.skep.core.type;

import java.util.List;
import java.util.stream.Collectors;

/// A fixed list of named values.
public record StructType(List<Field> fields) implements Type {
    public StructType {
        fields = List.copyOf(fields);
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(",", "struct<", ">"));
    }
}
