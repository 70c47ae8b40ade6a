package dev.skep.planner.optimizer.estimate;

import dev.skep.core.vector.LongRange;
import dev.skep.plan.Plan;
import org.jspecify.annotations.Nullable;

/// A guess at the values of one column of a plan.
///
/// @param domain the number of values that the column draws from; filters on other columns leave it as it is
/// @param distinct how many of them occur
/// @param range null if it is not known, or the type has none
/// @param origin the operator that made the column: columns with the same one may form a key together
public record ColumnEstimate(
        double domain,
        double distinct,
        double nullFraction,
        @Nullable LongRange range,
        Plan origin) {
    ColumnEstimate atMost(double rows) {
        return distinct <= Math.max(1, rows)
                ? this
                : new ColumnEstimate(domain, Math.max(1, rows), nullFraction, range, origin);
    }

    /// After a filter that keeps this share of the values.
    ColumnEstimate restricted(double share, @Nullable LongRange narrower) {
        return new ColumnEstimate(Math.max(1, domain * share), Math.max(1, distinct * share), 0, narrower, origin);
    }

    /// After a join has made it equal to `other`.
    ColumnEstimate equatedWith(ColumnEstimate other) {
        LongRange both = range == null ? other.range : other.range == null ? range : range.intersect(other.range);
        double common = Math.min(domain * shareWithin(other), other.domain * other.shareWithin(this));
        return new ColumnEstimate(Math.max(1, common), Math.max(1, distinct * matchedShare(other)), 0, both, origin);
    }

    /// The chance that a value of this column equals one of `other`, each picked at random.
    double chanceOfEquality(ColumnEstimate other) {
        double own = shareWithin(other);
        double others = other.shareWithin(this);
        return own * others / Math.max(1, Math.max(domain * own, other.domain * others));
    }

    /// The share of this column's values that `other` has too.
    public double matchedShare(ColumnEstimate other) {
        return Math.min(shareWithin(other), other.distinct * chanceOfEquality(other));
    }

    /// The share of the values that lie in the range of `other`. Never 0, as ranges may come from a sample.
    private double shareWithin(ColumnEstimate other) {
        if (range == null || other.range == null || range.isEmpty()) {
            return 1;
        }
        return Math.max(1 / domain, width(range.intersect(other.range)) / width(range));
    }

    static double width(LongRange range) {
        return range.isEmpty() ? 0 : range.span() + 1.0;
    }
}
