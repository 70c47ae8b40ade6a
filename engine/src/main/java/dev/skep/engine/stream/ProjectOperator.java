package dev.skep.engine.stream;

import dev.skep.core.Lists;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Computes new columns.
public record ProjectOperator(Plan.Project project, Operator input, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = project.input().outputs();
        List<Expression> values = Lists.map(project.assignments(), Assignment::value);
        return input.run(
                worker -> {
                    Sink next = receiver.open(worker);
                    Projector projector = new Projector(values, layout, execution.environment());
                    return batch -> next.push(projector.project(batch));
                },
                RuntimeFilter.renamed(filters, project.outputs(), values));
    }
}
