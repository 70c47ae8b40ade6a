package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `PARTITION (day = '2024-05-01', port)`: the name of a partition, or of a group of them.
public record PartitionSpec(List<Entry> entries, Position position) {
    /// @param value null for a dynamic column, which is named without a value
    public record Entry(
            Identifier column,
            Comparison comparison,
            @Nullable Expr value) {}

    /// Anything but `EQUAL` occurs only in `DROP PARTITION`.
    public enum Comparison {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        LIKE
    }
}
