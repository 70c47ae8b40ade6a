package dev.skep.engine.pipeline;

import dev.skep.core.Lists;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;

/// A join's word to the operators on its probe side: a row whose `symbol` is not among `keys` will find no match.
public record RuntimeFilter(Symbol symbol, Keys keys) {
    /// A superset of the keys on a join's build side, never with NULL. Thread-safe.
    public interface Keys {
        LongRange range();

        /// The first call may have to index the keys, and each takes a lock, so a worker asks once.
        Test test();
    }

    @FunctionalInterface
    public interface Test {
        /// Writes the rows whose value may be a key to `rows`, and returns their number.
        int select(Vector values, int[] rows, Scratch scratch);
    }

    /// The filters on any of `symbols`.
    public static List<RuntimeFilter> on(List<Symbol> symbols, List<RuntimeFilter> filters) {
        return filters.isEmpty() ? filters : Lists.filter(filters, filter -> symbols.contains(filter.symbol));
    }

    /// The filters on any of `outputs`, moved to the expression at the same place in `inputs` where that is a symbol.
    public static List<RuntimeFilter> renamed(
            List<RuntimeFilter> filters, List<? extends Expression> outputs, List<? extends Expression> inputs) {
        List<RuntimeFilter> moved = new ArrayList<>();
        for (RuntimeFilter filter : filters) {
            int index = outputs.indexOf(filter.symbol);
            if (index >= 0 && inputs.get(index) instanceof Symbol input) {
                moved.add(new RuntimeFilter(input, filter.keys));
            }
        }
        return moved;
    }
}
