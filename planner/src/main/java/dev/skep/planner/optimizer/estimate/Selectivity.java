package dev.skep.planner.optimizer.estimate;

import dev.skep.core.Lists;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Bounds;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.List;

/// Guesses the share of rows that pass a condition: by trying it on the table's sample where there is one, and
/// otherwise from ranges and distinct counts.
final class Selectivity {
    private static final double UNKNOWN = 0.25;
    private static final double UNKNOWN_INEQUALITY = 1.0 / 3;
    /// With fewer hits than this, the sample gives only an upper bound.
    private static final int CONVINCING_HITS = 8;

    private final Estimator estimator;
    private final StoredData stored;

    Selectivity(Estimator estimator, StoredData stored) {
        this.estimator = estimator;
        this.stored = stored;
    }

    double of(Plan input, List<Expression> conjuncts) {
        Sample.Hits hits = input instanceof Scan scan ? stored.sample(scan).test(scan, conjuncts) : null;
        if (hits == null) {
            return byFormula(input, conjuncts);
        }
        if (hits.count() >= CONVINCING_HITS || hits.isWholeTable()) {
            return hits.share();
        }
        double independent = 1;
        for (List<Expression> onOneColumn : Lineage.groupByColumns(conjuncts)) {
            independent *=
                    onOneColumn.size() == conjuncts.size() ? byFormula(input, conjuncts) : of(input, onOneColumn);
        }
        return Math.clamp(independent, hits.share() / 3, (hits.count() + 1.0) / hits.tried());
    }

    /// What `filter` leaves of a column.
    ColumnEstimate restrict(Filter filter, Symbol column, ColumnEstimate before) {
        List<Expression> conjuncts = Expressions.conjuncts(filter.condition());
        List<Expression> bounds = Bounds.among(conjuncts, column);
        LongRange range = before.range();
        if (!bounds.isEmpty()) {
            return before.restricted(
                    of(filter.input(), bounds), range == null ? null : range.intersect(allowed(bounds)));
        }
        if (range == null || range.isEmpty() || !(filter.input() instanceof Scan scan)) {
            return before;
        }
        // A filter on another column can pick a stretch of this one, as a year does of a calendar's day numbers.
        LongRange seen = range;
        for (List<Expression> onOneColumn : Lineage.groupByColumns(conjuncts)) {
            seen = seen.intersect(stored.sample(scan).rangeWhere(scan, column, onOneColumn));
        }
        double share = ColumnEstimate.width(seen) / ColumnEstimate.width(range);
        return share > 0 && share < 0.5
                ? before.restricted(Math.max(share, estimator.rows(filter) / estimator.rows(scan)), seen)
                : before;
    }

    private double byFormula(Plan input, List<Expression> conjuncts) {
        double share = 1;
        for (List<Expression> group : Lineage.groupByColumns(conjuncts)) {
            List<Expression> inequalities = Lists.filter(group, Selectivity::isInequalityWithConstant);
            LongRange range = inequalities.isEmpty()
                    ? null
                    : estimator
                            .value(input, ((Comparison) inequalities.getFirst()).left())
                            .range();
            if (range != null && !range.isEmpty()) {
                share *= ColumnEstimate.width(range.intersect(allowed(inequalities))) / ColumnEstimate.width(range);
            }
            for (Expression conjunct : group) {
                share *= range != null && isInequalityWithConstant(conjunct) ? 1 : ofTerm(input, conjunct);
            }
        }
        return share;
    }

    private double ofTerm(Plan input, Expression term) {
        return switch (term) {
            case Literal literal -> Simplifier.is(literal, true) ? 1 : 0;
            case And and -> byFormula(input, and.terms());
            case Or or -> {
                double missed = 1;
                for (Expression alternative : or.terms()) {
                    missed *= 1 - byFormula(input, List.of(alternative));
                }
                yield 1 - missed;
            }
            case Not not -> 1 - ofTerm(input, not.operand());
            case IsNull test ->
                Math.max(0.01, estimator.value(input, test.operand()).nullFraction());
            case In in ->
                Math.min(
                        1,
                        in.candidates().size()
                                / estimator.value(input, in.operand()).distinct());
            case Comparison comparison ->
                switch (comparison.operator()) {
                    case EQUAL, NOT_DISTINCT -> ofEquality(input, comparison);
                    case NOT_EQUAL -> Math.max(0.5, 1 - ofEquality(input, comparison));
                    case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> UNKNOWN_INEQUALITY;
                };
            case Symbol _ -> 0.5;
            default -> UNKNOWN;
        };
    }

    private double ofEquality(Plan input, Comparison comparison) {
        return 1
                / Math.max(
                        estimator.value(input, comparison.left()).distinct(),
                        estimator.value(input, comparison.right()).distinct());
    }

    private static boolean isInequalityWithConstant(Expression term) {
        return term instanceof Comparison(Operator operator, Symbol column, Literal _)
                && column.type().layout() == Layout.LONG
                && operator != Operator.EQUAL
                && operator != Operator.NOT_EQUAL
                && operator != Operator.NOT_DISTINCT;
    }

    /// The values that pass `bounds`, give or take the ends. They are all on one column of layout `LONG`.
    private static LongRange allowed(List<Expression> bounds) {
        LongRange range = LongRange.ALL;
        for (Expression bound : bounds) {
            if (bound instanceof Comparison(Operator operator, Expression _, Literal(Type type, Object value))
                    && value != null
                    && dev.skep.core.value.Values.vectorOf(type, value) instanceof LongVector vector) {
                long limit = vector.values()[0];
                range = range.intersect(
                        switch (operator) {
                            case LESS, LESS_OR_EQUAL -> new LongRange(Long.MIN_VALUE, limit);
                            case GREATER, GREATER_OR_EQUAL -> new LongRange(limit, Long.MAX_VALUE);
                            case EQUAL, NOT_DISTINCT -> new LongRange(limit, limit);
                            case NOT_EQUAL -> LongRange.ALL;
                        });
            }
        }
        return range;
    }
}
