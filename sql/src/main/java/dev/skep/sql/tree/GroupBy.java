package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;

/// A `GROUP BY` clause.
///
/// @param keys may be empty before `GROUPING SETS`, and in `GROUP BY ()`
/// @param sets only for `GROUPING SETS`
public record GroupBy(Kind kind, List<Expr> keys, List<List<Expr>> sets, Position position) {
    /// `ROLLUP (a, b)` and `a, b WITH ROLLUP` are the same, and so for `CUBE`.
    public enum Kind {
        PLAIN,
        ROLLUP,
        CUBE,
        SETS
    }
}
