package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `OVER`, or `AS` in a `WINDOW` clause. Here `DISTRIBUTE BY` means `PARTITION BY`, `SORT BY` means
/// `ORDER BY`, and `CLUSTER BY` means both.
///
/// @param base the named window that supplies the parts left out
public record WindowSpec(
        @Nullable Identifier base,
        List<Expr> partitionBy,
        List<SortItem> orderBy,
        @Nullable Frame frame,
        Position position) {

    /// `ROWS` or `RANGE`. When only a start is written, the end is the current row.
    public record Frame(boolean range, Bound start, Bound end, Position position) {}

    /// @param amount how far from the current row; null is `UNBOUNDED`, and `CURRENT ROW` is 0
    public record Bound(boolean preceding, @Nullable Long amount) {
        public static final Bound CURRENT_ROW = new Bound(false, 0L);
    }

    /// One entry of a `WINDOW` clause.
    public record Named(Identifier name, WindowSpec spec) {}
}
