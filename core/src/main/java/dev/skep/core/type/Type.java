package dev.skep.core.type;

import java.io.Serializable;

/// A SQL type.
public sealed interface Type extends Serializable
        permits PrimitiveType, DecimalType, CharType, VarcharType, ArrayType, MapType, StructType, UnionType {
    Layout layout();
}
