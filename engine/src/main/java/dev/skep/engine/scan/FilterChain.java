package dev.skep.engine.scan;

import dev.skep.core.Environment;
import dev.skep.core.vector.Batch;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Applies a condition and the joins' runtime filters to one worker's batches, each to the survivors of the last.
///
/// The tests run in the order of rows rejected per nanosecond, and a runtime filter that rejects little is dropped.
public final class FilterChain implements Sink {
    private static final int BATCHES_BETWEEN_REVIEWS = 8;
    private static final int FEWEST_ROWS_TO_JUDGE = 16_384;
    private static final double LEAST_USEFUL_REJECTION = 0.25;

    /// One test and its record so far.
    private static final class Step {
        final Selector selector;
        final boolean optional;
        long seen;
        long rejected;
        long nanos = 1;

        Step(Selector selector, boolean optional) {
            this.selector = selector;
            this.optional = optional;
        }

        boolean isUseless() {
            return optional && seen >= FEWEST_ROWS_TO_JUDGE && rejected < seen * LEAST_USEFUL_REJECTION;
        }

        double nanosPerRejection() {
            return nanos / (rejected + 1.0);
        }
    }

    /// It asks for the keys' test only when rows come, because indexing many keys is work.
    private static final class KeySelector implements Selector {
        private final RuntimeFilter.Keys keys;
        private final int column;
        private RuntimeFilter.@Nullable Test test;

        KeySelector(RuntimeFilter.Keys keys, int column) {
            this.keys = keys;
            this.column = column;
        }

        @Override
        public int select(Batch batch, int[] rows) {
            if (test == null) {
                test = keys.test();
            }
            return test.select(batch.column(column), rows, batch.scratch());
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final Sink next;
    private int batches;

    private FilterChain(Sink next) {
        this.next = next;
    }

    public static Receiver before(
            Receiver receiver,
            Expression condition,
            List<RuntimeFilter> filters,
            List<Symbol> layout,
            Environment environment) {
        return worker -> {
            FilterChain chain = new FilterChain(receiver.open(worker));
            if (!Expressions.conjuncts(condition).isEmpty()) {
                chain.steps.add(new Step(ExpressionCompiler.compileFilter(condition, layout, environment), false));
            }
            for (RuntimeFilter filter : filters) {
                chain.steps.add(new Step(new KeySelector(filter.keys(), layout.indexOf(filter.symbol())), true));
            }
            return chain.steps.isEmpty() ? chain.next : chain;
        };
    }

    @Override
    public boolean push(Batch input) {
        if (++batches % BATCHES_BETWEEN_REVIEWS == 0) {
            steps.removeIf(Step::isUseless);
            steps.sort(Comparator.comparingDouble(Step::nanosPerRejection));
        }
        Batch batch = input;
        long start = System.nanoTime();
        for (Step step : steps) {
            int[] rows = batch.scratch().ints(batch.size());
            int count = step.selector.select(batch, rows);
            long end = System.nanoTime();
            step.seen += batch.size();
            step.rejected += batch.size() - count;
            step.nanos += end - start;
            start = end;
            if (count == 0) {
                return true;
            }
            batch = count == batch.size() ? batch : batch.select(rows, count);
        }
        return next.push(batch);
    }
}
