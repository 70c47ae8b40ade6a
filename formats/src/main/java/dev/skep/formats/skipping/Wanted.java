package dev.skep.formats.skipping;

import dev.skep.core.Lists;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.formats.ColumnStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A test that every row which a query keeps passes. It may be looser than the query's own.
public sealed interface Wanted {
    Wanted ANYTHING = new AllOf(List.of());

    /// False only if no row of the split can pass.
    boolean mayBeIn(Evidence split);

    record AllOf(List<Wanted> terms) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            return Lists.all(terms, term -> term.mayBeIn(split));
        }
    }

    record AnyOf(List<Wanted> terms) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            return Lists.any(terms, term -> term.mayBeIn(split));
        }
    }

    record Null(int field) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            return split.statistics(field).nulls() != 0;
        }
    }

    record NotNull(int field) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            return !isAllNull(split.statistics(field), split);
        }
    }

    /// @param limit one value, not NULL
    record AtLeast(int field, FlatVector limit) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            ColumnStatistics held = split.statistics(field);
            FlatVector bounds = held.bounds();
            // NaN is greater than any number, and writers leave it out of their bounds.
            return !isAllNull(held, split)
                    && (bounds == null || bounds instanceof DoubleVector || Ordering.compare(bounds, 1, limit, 0) >= 0);
        }
    }

    /// @param limit one value, not NULL
    record AtMost(int field, FlatVector limit) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            ColumnStatistics held = split.statistics(field);
            FlatVector bounds = held.bounds();
            return !isAllNull(held, split) && (bounds == null || Ordering.compare(bounds, 0, limit, 0) <= 0);
        }
    }

    /// @param values none is NULL
    record OneOf(int field, FlatVector values) implements Wanted {
        @Override
        public boolean mayBeIn(Evidence split) {
            ColumnStatistics held = split.statistics(field);
            if (isAllNull(held, split)) {
                return false;
            }
            BloomFilter filter = null;
            for (int row = 0; row < values.size(); row++) {
                if (mayLieWithin(held.bounds(), row)) {
                    filter = filter == null ? split.bloomFilter(field) : filter;
                    if (filter.mayContain(values, row)) {
                        return true;
                    }
                }
            }
            return false;
        }

        private boolean mayLieWithin(@Nullable FlatVector bounds, int row) {
            return bounds == null
                    || (values instanceof DoubleVector reals && Double.isNaN(reals.values()[row]))
                    || (Ordering.compare(bounds, 0, values, row) <= 0 && Ordering.compare(bounds, 1, values, row) >= 0);
        }
    }

    private static boolean isAllNull(ColumnStatistics column, Evidence split) {
        return column.nulls() >= 0 && column.nulls() == split.rows();
    }
}
