package dev.skep.planner.optimizer.estimate;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.ScanSource;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Columns;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.tables.Warehouse;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.statistics.ColumnFacts;
import dev.skep.tables.statistics.TableStatistics;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// The optimizer's view of the tables that one statement scans.
public final class StoredData implements Facts.Stored {
    private final Warehouse warehouse;
    private final StatementContext context;
    private final IdentityHashMap<ScanSource, TableStatistics> statistics = new IdentityHashMap<>();
    private final IdentityHashMap<ScanSource, Sample> samples = new IdentityHashMap<>();

    private final Scratch scratch = Scratch.ofThread();
    private final Columns index = new Columns();

    public StoredData(Warehouse warehouse, StatementContext context) {
        this.warehouse = warehouse;
        this.context = context;
    }

    @Override
    public boolean isUnique(Scan scan, Symbol column) {
        return facts(scan, column).unique();
    }

    @Override
    public boolean hasNoNulls(Scan scan, Symbol column) {
        return facts(scan, column).noNulls();
    }

    @Override
    public @Nullable LongRange range(Scan scan, Symbol column) {
        return facts(scan, column).range();
    }

    private ColumnFacts facts(Scan scan, Symbol column) {
        return scan.source() instanceof FileSet ? statistics(scan).facts(field(scan, column)) : ColumnFacts.NONE;
    }

    double rows(Scan scan) {
        return statistics(scan).rows();
    }

    ColumnEstimate column(Scan scan, Symbol column) {
        var stored = statistics(scan).column(field(scan, column));
        double distinct = Math.max(1, stored.distinct());
        return new ColumnEstimate(distinct, distinct, stored.nullFraction(), stored.range(), scan);
    }

    Sample sample(Scan scan) {
        return samples.computeIfAbsent(
                scan.source(), _ -> new Sample(statistics(scan), index, context.environment(), scratch));
    }

    private TableStatistics statistics(Scan scan) {
        return statistics.computeIfAbsent(scan.source(), source -> warehouse.statistics((FileSet) source, context));
    }

    private int field(Scan scan, Symbol column) {
        return scan.fields().get(index.position(scan, column));
    }
}
