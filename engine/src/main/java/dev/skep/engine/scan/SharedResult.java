package dev.skep.engine.scan;

import dev.skep.core.type.Type;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.PageCollector;
import dev.skep.engine.pipeline.Projector;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a subplan that is used more than once. The first use computes them.
public final class SharedResult {
    private final Operator input;
    private final Execution execution;
    private @Nullable List<Page> pages;

    public SharedResult(Operator input, Execution execution) {
        this.input = input;
        this.execution = execution;
    }

    public Operator readAs(List<Symbol> outputs) {
        return (receiver, filters) -> {
            List<Page> kept = pages(Projector.typesOf(outputs));
            return execution.run(
                    kept.size(),
                    Page.rowCount(kept),
                    (number, sink, scratch) -> sink.push(kept.get(number).toBatch(scratch)),
                    FilterChain.before(receiver, Expression.Literal.TRUE, filters, outputs, execution.environment()));
        };
    }

    private List<Page> pages(List<Type> types) {
        if (pages == null) {
            pages = PageCollector.collect(
                    input, types, List.of(), execution.reserve("a subquery that is used more than once"));
        }
        return pages;
    }
}
