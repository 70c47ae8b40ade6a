package dev.skep.core.type;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.List;
import java.util.stream.Stream;

/// Questions about types.
public final class Types {
    private Types() {}

    public static boolean isInteger(Type type) {
        return type == PrimitiveType.TINYINT
                || type == PrimitiveType.SMALLINT
                || type == PrimitiveType.INT
                || type == PrimitiveType.BIGINT;
    }

    public static boolean isFloatingPoint(Type type) {
        return type.layout() == Layout.DOUBLE;
    }

    public static boolean isNumeric(Type type) {
        return isInteger(type) || isFloatingPoint(type) || type instanceof DecimalType;
    }

    public static boolean isText(Type type) {
        return type == PrimitiveType.STRING || type instanceof CharType || type instanceof VarcharType;
    }

    public static boolean isNested(Type type) {
        return type.layout() == Layout.ARRAY || type.layout() == Layout.STRUCT;
    }

    /// The types of the child vectors that a flat vector of `type` has.
    public static List<Type> children(Type type) {
        return switch (type) {
            case ArrayType array -> List.of(array.element());
            case MapType map -> List.of(map.entry());
            case StructType struct -> struct.fields().stream().map(Field::type).toList();
            case UnionType union ->
                Stream.concat(Stream.of(PrimitiveType.TINYINT), union.alternatives().stream())
                        .toList();
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> List.of();
        };
    }

    static void checkLength(String name, int length, int most) {
        if (length < 1 || length > most) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "There is no type " + name + "(" + length + ")",
                    "The length runs from 1 to " + most + "; STRING has no limit.");
        }
    }
}
