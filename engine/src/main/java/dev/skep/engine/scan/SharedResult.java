package dev.skep.engine.scan;

import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.spill.HeldRows;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a subplan that is used more than once. The first use computes them.
public final class SharedResult {
    private final Operator input;
    private final Execution execution;
    private @Nullable HeldRows held;

    public SharedResult(Operator input, Execution execution) {
        this.input = input;
        this.execution = execution;
    }

    public Operator readAs(List<Symbol> outputs) {
        return (receiver, filters) -> {
            if (held == null) {
                held = HeldRows.collect(
                        input, outputs, List.of(), "a subquery that is used more than once", true, execution);
            }
            Receiver filtered =
                    FilterChain.before(receiver, Expression.Literal.TRUE, filters, outputs, execution.environment());
            return new StoredPage.Input(held.pages(), execution).run(filtered, List.of());
        };
    }
}
