package dev.skep.engine.sort;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.List;

/// Collects its input and delivers it in order.
public record SortOperator(Plan.Sort sort, Operator input, Execution execution) implements Operator {
    /// Row numbers and words, and the spare arrays that they are distributed into.
    private static final long SORT_BYTES_PER_ROW = 24;

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = sort.outputs();
        try (Reservation memory = execution.reserve("a sort")) {
            Rows rows = Rows.collect(input, Projector.typesOf(layout), filters, memory, execution);
            memory.add(SORT_BYTES_PER_ROW * rows.size());
            SortedRows sorted = execution.compute(
                    _ -> SortedRows.of(rows, sort.keys(), SortedRows.keyColumns(sort.keys(), layout)));
            return sorted.emit(layout.size(), rows.size(), receiver, execution);
        }
    }
}
