package dev.skep.engine.stream;

import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Delivers the rows of each branch in turn.
public record UnionOperator(Plan.Union union, List<Operator> branches) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        for (int i = 0; i < branches.size(); i++) {
            List<Symbol> inputs = union.branches().get(i).outputs();
            if (!branches.get(i).run(receiver, RuntimeFilter.renamed(filters, union.outputs(), inputs))) {
                return false;
            }
        }
        return true;
    }
}
