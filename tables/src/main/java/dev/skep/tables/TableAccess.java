package dev.skep.tables;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.skipping.Wanted;
import dev.skep.plan.WriteTarget;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.ScanJob;
import dev.skep.tables.write.WriteJob;
import java.util.List;
import java.util.Map;

/// All that a running plan does with tables.
public interface TableAccess {
    /// @param fields distinct positions among [FileSet#fields]
    /// @param rangesByField the scan may leave out rows whose values are NULL or outside these
    /// @param wanted it may also leave out rows that fail this
    ScanJob scan(
            FileSet fileSet,
            List<Integer> fields,
            Map<Integer, LongRange> rangesByField,
            Wanted wanted,
            StatementContext context);

    /// @param target from a commit that is still open
    WriteJob write(WriteTarget target, StatementContext context);
}
