package dev.skep.engine.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Projector;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Folds one worker's input rows into groups.
final class RowFolder {
    private final Projector keys;
    private final boolean global;
    private final Projector[] arguments;
    private final @Nullable Selector[] filters;

    RowFolder(Plan.Aggregate aggregate, List<Symbol> layout, Environment environment) {
        List<AggregateCall> calls = aggregate.calls();
        Map<Expression, Integer> columns = Projector.columnsOf(layout);
        keys = new Projector(aggregate.keys(), columns, layout.size(), environment);
        global = aggregate.keys().isEmpty();
        arguments = new Projector[calls.size()];
        filters = new Selector[calls.size()];
        for (int i = 0; i < arguments.length; i++) {
            Expression filter = calls.get(i).filter();
            arguments[i] = new Projector(calls.get(i).arguments(), columns, layout.size(), environment);
            filters[i] = Expressions.conjuncts(filter).isEmpty()
                    ? null
                    : ExpressionCompiler.compileFilter(filter, layout, environment);
        }
    }

    Vector[] keysOf(Batch batch) {
        return keys.evaluate(batch);
    }

    void fold(Batch batch, Groups into) {
        Scratch scratch = batch.scratch();
        int[] groups = global ? null : into.assign(keys.evaluate(batch), batch.size(), scratch);
        for (int call = 0; call < arguments.length; call++) {
            Selector filter = filters[call];
            if (filter == null) {
                add(call, batch, groups, into);
                continue;
            }
            int[] rows = scratch.ints(batch.size());
            int count = filter.select(batch, rows);
            if (count > 0) {
                add(
                        call,
                        batch.select(rows, count),
                        groups == null ? null : Slots.gather(groups, rows, count, scratch),
                        into);
            }
        }
    }

    private void add(int call, Batch batch, int @Nullable [] groups, Groups into) {
        Vector[] values = arguments[call].evaluate(batch);
        if (groups == null) {
            into.accumulator(call).addToGroup(0, batch.size(), values, batch.scratch());
        } else {
            into.accumulator(call).add(groups, batch.size(), values, batch.scratch());
        }
    }
}
