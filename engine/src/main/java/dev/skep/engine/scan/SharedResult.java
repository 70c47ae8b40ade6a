package dev.skep.engine.scan;

import dev.skep.core.type.Layout;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.spill.HeldRows;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.Arrays;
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
            List<StoredPage> pages = held.pages();
            return execution.run(pages.size(), held.size(), new Pages(pages, outputs, held.isSpilled()), filtered);
        };
    }

    private record Pages(List<StoredPage> pages, List<Symbol> columns, boolean onDisk) implements Source {
        @Override
        public boolean read(int morsel, Sink sink, Scratch scratch) {
            return sink.push(pages.get(morsel).read().toBatch(scratch));
        }

        @Override
        public LongRange @Nullable [] ranges(Symbol column) {
            if (onDisk || column.type().layout() != Layout.LONG) {
                return null;
            }
            int place = columns.indexOf(column);
            LongRange[] ranges = new LongRange[pages.size()];
            Arrays.setAll(ranges, page -> LongRange.ofAny(pages.get(page).read().columns()[place]));
            return ranges;
        }
    }
}
