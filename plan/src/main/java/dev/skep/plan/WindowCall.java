package dev.skep.plan;

import dev.skep.functions.BoundFunction;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An aggregate, or a function such as `rank` or `lag`, over each row's frame.
public record WindowCall(
        Symbol output,
        BoundFunction function,
        List<Expression> arguments,
        boolean distinct,
        boolean ignoreNulls,
        Frame frame)
        implements Serializable {

    /// The rows from `start` to `end`, counted in rows or, for `RANGE`, by the value of the sort key.
    public record Frame(boolean range, Bound start, Bound end) implements Serializable {
        public static final Frame WHOLE_PARTITION = new Frame(false, Bound.UNBOUNDED, Bound.UNBOUNDED);
    }

    /// @param offset rows or units of the sort key from the current row, negative for those that precede it; 0 is the
    ///     current row and, for `RANGE`, its peers; null is unbounded
    public record Bound(@Nullable Long offset) implements Serializable {
        public static final Bound UNBOUNDED = new Bound(null);
        public static final Bound CURRENT_ROW = new Bound(0L);
    }
}
