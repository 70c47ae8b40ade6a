package dev.skep.engine.stream;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Drops the rows for which a condition is not true.
public record FilterOperator(Plan.Filter filter, Operator input, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = filter.input().outputs();
        return input.run(
                worker -> {
                    Sink next = receiver.open(worker);
                    Selector selector =
                            ExpressionCompiler.compileFilter(filter.condition(), layout, execution.environment());
                    return batch -> {
                        int[] rows = batch.scratch().ints(batch.size());
                        return next.pushSelected(batch, rows, selector.select(batch, rows));
                    };
                },
                filters);
    }
}
