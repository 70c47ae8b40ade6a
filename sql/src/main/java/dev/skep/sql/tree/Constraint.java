package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A constraint, whether it was written beside a column or after the columns.
///
/// @param enabled true for `ENABLE` or `ENFORCED`, false for `DISABLE` or `NOT ENFORCED`; `validate` and `rely`
/// likewise
public record Constraint(
        @Nullable Identifier name,
        Rule rule,
        @Nullable Boolean enabled,
        @Nullable Boolean validate,
        @Nullable Boolean rely,
        Position position) {

    /// What a constraint demands.
    public sealed interface Rule {}

    public record PrimaryKey(List<Identifier> columns) implements Rule {}

    public record Unique(List<Identifier> columns) implements Rule {}

    public record ForeignKey(List<Identifier> columns, TableName parent, List<Identifier> parentColumns)
            implements Rule {}

    public record NotNull(Identifier column) implements Rule {}

    public record Default(Identifier column, SqlText value) implements Rule {}

    /// @param column the column beside which it was written
    public record Check(@Nullable Identifier column, SqlText condition) implements Rule {}
}
