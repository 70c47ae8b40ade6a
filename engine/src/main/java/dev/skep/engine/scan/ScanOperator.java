package dev.skep.engine.scan;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.tables.TableAccess;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.Chunk;
import dev.skep.tables.scan.Morsel;
import dev.skep.tables.scan.ScanJob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads a table's files, skipping the parts that the filter above it and the joins' keys rule out.
public record ScanOperator(Plan.Scan scan, Expression condition, TableAccess tables, Execution execution)
        implements Operator {
    /// Opening a file is as much work as this many cached rows.
    private static final long ROWS_PER_MORSEL = 500;

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        StatementContext context = execution.context();
        LongRange[] wanted = WantedRanges.of(scan.outputs(), condition, filters);
        Map<Integer, LongRange> byField = new HashMap<>();
        for (int i = 0; i < wanted.length; i++) {
            if (!wanted[i].equals(LongRange.ALL)) {
                byField.put(scan.fields().get(i), wanted[i]);
            }
        }
        ScanJob job = tables.scan(
                (FileSet) scan.source(), scan.fields(), byField, new WantedValues(scan).of(condition), context);
        List<Morsel> morsels = job.morsels();
        long rows = 0;
        for (Morsel morsel : morsels) {
            rows += Math.max(ROWS_PER_MORSEL, morsel.estimatedRows());
        }
        context.planWork(rows);
        Source source = new MorselSource(morsels, scan.outputs(), wanted, context);
        try {
            return execution.run(
                    morsels.size(),
                    rows,
                    source,
                    FilterChain.before(receiver, condition, filters, scan.outputs(), execution.environment()));
        } finally {
            job.finish();
        }
    }

    private record MorselSource(
            List<Morsel> morsels, List<Symbol> columns, LongRange[] wanted, StatementContext context)
            implements Source {
        @Override
        public boolean read(int number, Sink sink, Scratch scratch) {
            Morsel morsel = morsels.get(number);
            boolean[] more = {true};
            morsel.read(chunk -> more[0] = !mayMatch(chunk) || LiveRows.push(chunk, sink, scratch));
            context.finishWork(Math.max(ROWS_PER_MORSEL, morsel.estimatedRows()));
            return more[0];
        }

        @Override
        public LongRange @Nullable [] ranges(Symbol column) {
            LongRange[] ranges = new LongRange[morsels.size()];
            int place = columns.indexOf(column);
            for (int i = 0; i < ranges.length; i++) {
                LongRange range = morsels.get(i).range(place);
                if (range == null) {
                    return null;
                }
                ranges[i] = range;
            }
            return ranges;
        }

        private boolean mayMatch(Chunk chunk) {
            for (int i = 0; i < wanted.length; i++) {
                LongRange held = chunk.ranges()[i];
                if (held != null && !wanted[i].equals(LongRange.ALL) && !held.overlaps(wanted[i])) {
                    return false;
                }
            }
            return true;
        }
    }
}
