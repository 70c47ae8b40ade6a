package dev.skep.tables.scan;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.skipping.Wanted;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.layout.FileSet;
import java.util.List;
import java.util.Map;

/// Starts scans.
public record Scanner(FileSystem fileSystem, ColumnCache cache, FileFinder finder) {
    /// @param ranges by field; the scan may leave out rows whose values are NULL or outside them
    public ScanJob scan(
            FileSet files,
            List<Integer> fields,
            Map<Integer, LongRange> ranges,
            Wanted wanted,
            StatementContext context) {
        return new FileScan(new Reading(this, files, fields, wanted, cache.tick(), context), ranges);
    }

    /// The files of `files`, for a reader that takes only a little of each.
    public List<ScanFile> browse(FileSet files, StatementContext context) {
        return new Reading(this, files, List.of(), Wanted.ANYTHING, 0, context).files(Map.of());
    }
}
