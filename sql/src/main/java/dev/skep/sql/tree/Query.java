package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A query with its common table expressions, order and limit. A position covers the whole text of its node.
public record Query(
        List<Cte> with, Body body, Order order, @Nullable Limit limit, Position position) {

    /// `name [(columns)] AS (query)`.
    public record Cte(Identifier name, List<Identifier> columns, Query query) {}

    /// `CLUSTER BY x` is `DISTRIBUTE BY x SORT BY x`.
    public record Order(List<SortItem> orderBy, List<Expr> distributeBy, List<SortItem> sortBy) {
        public static final Order NONE = new Order(List.of(), List.of(), List.of());

        public boolean isEmpty() {
            return orderBy.isEmpty() && distributeBy.isEmpty() && sortBy.isEmpty();
        }
    }

    /// `LIMIT [offset,] count` or `LIMIT count OFFSET offset`.
    public record Limit(long offset, long count) {}

    /// What makes the rows.
    public sealed interface Body {
        Position position();
    }

    /// One `SELECT`, whichever of it and `FROM` came first. Hints leave no trace: none changes a result.
    ///
    /// @param items the select list, or the inputs of `transform`
    /// @param from null when there is none, and in the branches of `FROM ... INSERT`, which share one
    /// @param lateralViews those that a branch of `FROM ... INSERT` adds to the shared `FROM`
    public record Select(
            boolean distinct,
            List<SelectItem> items,
            @Nullable Transform transform,
            @Nullable Relation from,
            List<LateralView> lateralViews,
            @Nullable Expr where,
            @Nullable GroupBy groupBy,
            @Nullable Expr having,
            List<WindowSpec.Named> windows,
            @Nullable Expr qualify,
            Position position)
            implements Body {}

    /// @param aliases none, one, or the several of `explode(m) AS (k, v)`
    public record SelectItem(Expr value, List<Identifier> aliases) {}

    /// `VALUES (1, 'a'), (2, 'b')`.
    ///
    /// @param names the aliases in the first row, as in `VALUES (1 AS id, 'a' AS name)`; usually none
    public record Values(List<List<Expr>> rows, List<Identifier> names, Position position) implements Body {}

    /// A chain of operands under the same operator, applied from the left. A change of operator nests: in Hive all
    /// three have one precedence.
    public record SetOperation(SetOperator operator, boolean all, List<Body> operands, Position position)
            implements Body {}

    /// `MINUS` is `EXCEPT`.
    public enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /// A query in parentheses.
    public record Nested(Query query, Position position) implements Body {}
}
