package dev.skep.core.type;

import java.util.List;
import java.util.stream.Collectors;

/// One value of one of several types, with a tag that says which.
public record UnionType(List<Type> alternatives) implements Type {
    public UnionType {
        alternatives = List.copyOf(alternatives);
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public String toString() {
        return alternatives.stream().map(Type::toString).collect(Collectors.joining(",", "uniontype<", ">"));
    }
}
