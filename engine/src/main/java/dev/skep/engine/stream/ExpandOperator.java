package dev.skep.engine.stream;

import dev.skep.core.Lists;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Delivers each batch once for each projection.
public record ExpandOperator(Plan.Expand expand, Operator input, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = expand.input().outputs();
        return input.run(
                worker -> {
                    Sink next = receiver.open(worker);
                    List<Projector> projectors = Lists.map(
                            expand.projections(), values -> new Projector(values, layout, execution.environment()));
                    return batch -> {
                        for (int i = 0; i < batch.columnCount(); i++) {
                            // Fetched once here, not once for each projection.
                            batch.column(i);
                        }
                        long mark = batch.scratch().mark();
                        for (Projector projector : projectors) {
                            if (!next.push(projector.project(batch))) {
                                return false;
                            }
                            batch.scratch().reset(mark);
                        }
                        return true;
                    };
                },
                List.of());
    }
}
