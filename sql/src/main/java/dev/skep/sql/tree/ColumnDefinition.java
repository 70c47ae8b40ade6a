package dev.skep.sql.tree;

import dev.skep.core.type.Type;
import org.jspecify.annotations.Nullable;

/// A column of a table. Constraints that are written beside it are listed with the table's.
public record ColumnDefinition(
        Identifier name, Type type, @Nullable String comment) {}
