package dev.skep.planner.optimizer.estimate;

import dev.skep.core.Lists;
import dev.skep.core.type.Layout;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Lineage;
import java.util.List;

/// What the engine's operators cost, in nanoseconds.
public final class Costs {
    /// To test one row against a join's keys.
    public static final double KEY_FILTER = 1;
    /// To pass one matched pair on.
    public static final double OUTPUT = 1.5;
    /// To store one value and fetch it again.
    public static final double STORED_VALUE = 2.5;

    /// For each row of a sort or a window.
    public static final double SORTING = 40;
    /// To make room for one more group, and later to pass it on.
    public static final double NEW_GROUP = 10;

    private static final double FILTER = 0.7;
    private static final double GROUPING = 8;

    private static final double CACHED_ROWS = 50_000;
    private static final double MOST_BITMAP_BITS = 1 << 23;

    private Costs() {}

    /// @param keySpan the number of possible keys; infinity if they are not integers
    public static double build(double rows, int columns, double keySpan) {
        return rows * ((isIndexed(rows, keySpan) ? 5 : 14) + STORED_VALUE * columns);
    }

    /// For one row.
    public static double probe(double buildRows, double keySpan) {
        double cacheMisses = Math.min(1, buildRows / (10 * CACHED_ROWS));
        return isIndexed(buildRows, keySpan) ? 1.5 + 1.5 * cacheMisses : 4 + 11 * cacheMisses;
    }

    /// To find the group of one row.
    public static double grouping(Plan input, List<Symbol> keys, Estimator estimator) {
        double cost = 4;
        for (Symbol key : keys) {
            cost += isLongText(input, key, estimator) ? 12 : 2;
        }
        return cost;
    }

    /// Text with few values comes as a dictionary, and costs no more than a number.
    public static boolean isLongText(Plan input, Symbol column, Estimator estimator) {
        return column.type().layout() == Layout.BYTES
                && estimator.value(input, column).domain() > 1000;
    }

    private static boolean isIndexed(double rows, double keySpan) {
        return keySpan <= Math.max(MOST_BITMAP_BITS, 128 * rows);
    }

    /// Roughly all that `plan` costs beyond starting its scans.
    public static double work(Plan plan, Estimator estimator) {
        if (plan instanceof Shared) {
            return 0;
        }
        double work = 0;
        for (Plan input : plan.inputs()) {
            work += work(input, estimator);
        }
        return work
                + switch (plan) {
                    case Filter filter -> FILTER * estimator.rows(filter.input());
                    case Aggregate aggregate ->
                        (aggregate.keys().isEmpty() ? 1 : GROUPING) * estimator.rows(aggregate.input());
                    case Sort _, Window _ -> SORTING * estimator.rows(plan);
                    case Join join ->
                        build(estimator.rows(join.right()), 2, 0)
                                + (OUTPUT + 2) * estimator.rows(plan)
                                + (join.left() instanceof Join ? 0 : KEY_FILTER * estimator.rows(join.left()));
                    case MarkJoin join -> build(estimator.rows(join.right()), 1, 0) + 3 * estimator.rows(plan);
                    default -> 0;
                };
    }

    /// The rows that come out of the scans of `plan` and the filters directly on them.
    public static double scannedRows(Plan plan, Estimator estimator) {
        if (plan instanceof Shared || plan.inputs().isEmpty() || plan instanceof Filter(Scan _, Expression _)) {
            return estimator.rows(plan);
        }
        double rows = 0;
        for (Plan input : plan.inputs()) {
            rows += scannedRows(input, estimator);
        }
        return rows;
    }

    /// Whether the engine can take a filter on `column` down to the scans of `plan`.
    public static boolean filterReachesScan(Plan plan, Symbol column) {
        return switch (plan) {
            case Scan scan -> scan.outputs().contains(column);
            case Project project ->
                Lineage.definition(project, column) instanceof Symbol source
                        && filterReachesScan(project.input(), source);
            case Union union -> {
                int position = union.outputs().indexOf(column);
                yield position >= 0
                        && Lists.any(
                                union.branches(),
                                branch -> filterReachesScan(
                                        branch, branch.outputs().get(position)));
            }
            case Window window -> window.partitionBy().contains(column) && filterReachesScan(window.input(), column);
            case Filter _, Join _, MarkJoin _, Aggregate _ ->
                Lists.any(plan.inputs(), input -> filterReachesScan(input, column));
            default -> false;
        };
    }
}
