package dev.skep.planner.analyzer;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.expressions.Typing;
import dev.skep.plan.Expression;
import dev.skep.sql.tree.Identifier;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Types `value.name`: a field of a struct, or that field of each struct in an array.
final class Members {
    private final Typing typing;
    private final IdentityHashMap<StructType, Map<String, Integer>> positions = new IdentityHashMap<>();

    Members(Typing typing) {
        this.typing = typing;
    }

    Expression of(Expression value, Identifier name) {
        return switch (value.type()) {
            case StructType struct -> new Expression.GetField(value, indexOf(struct, name));
            case ArrayType(StructType struct) ->
                typing.call("$fields", List.of(value, new Expression.Literal(PrimitiveType.INT, (long)
                        indexOf(struct, name))));
            default ->
                throw new SkepException(
                        ErrorCode.INVALID_DOT,
                        name.position(),
                        "A value of type " + value.type() + " has no field '" + name + "'",
                        value.type() instanceof MapType
                                ? "The value of a map's key is written m['" + name + "']."
                                : "Only a struct, or an array of structs, has fields.");
        };
    }

    private static Map<String, Integer> positionsOf(StructType struct) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (int i = 0; i < struct.fields().size(); i++) {
            positions.putIfAbsent(struct.fields().get(i).name().toLowerCase(Locale.ROOT), i);
        }
        return positions;
    }

    private int indexOf(StructType struct, Identifier name) {
        Map<String, Integer> known = positions.computeIfAbsent(struct, Members::positionsOf);
        Integer index = known.get(name.name());
        if (index == null) {
            throw new SkepException(
                    ErrorCode.INVALID_COLUMN,
                    name.position(),
                    "The struct has no field '" + name + "'",
                    Errors.columnHint(name.text(), List.copyOf(known.keySet())));
        }
        return index;
    }
}
