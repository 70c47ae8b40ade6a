package dev.skep.stages.cut;

import dev.skep.core.StatementContext;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.estimate.StoredData;
import dev.skep.tables.Warehouse;
import java.util.List;

/// The optimizer's guesses, for what must be chosen before it can be measured.
public final class Estimates {
    private static final int GUESSED_TEXT_BYTES = 32;

    private final Estimator estimator;

    public Estimates(Warehouse warehouse, StatementContext context) {
        estimator = new Estimator(new StoredData(warehouse, context));
    }

    public double rows(Plan node) {
        return estimator.rows(node);
    }

    /// In memory.
    double bytes(Plan node) {
        return rows(node) * width(node.outputs());
    }

    double distinct(Plan node, Expression value) {
        return estimator.value(node, value).distinct();
    }

    /// The distinct values before filters on other columns.
    double domain(Plan node, Expression value) {
        return estimator.value(node, value).domain();
    }

    /// Whether the guess at a column rests on stored values. A computed one is taken to differ in every row.
    boolean isSampled(Plan node, Expression value) {
        return estimator.value(node, value).origin() instanceof Plan.Scan;
    }

    public static long width(List<Symbol> columns) {
        long width = 0;
        for (Symbol column : columns) {
            width += switch (column.type().layout()) {
                case LONG, DOUBLE, WIDE -> Long.BYTES;
                case BYTES, ARRAY, STRUCT -> GUESSED_TEXT_BYTES;
            };
        }
        return Math.max(1, width);
    }
}
