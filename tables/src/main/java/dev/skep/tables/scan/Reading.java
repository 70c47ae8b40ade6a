package dev.skep.tables.scan;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.skipping.Wanted;
import dev.skep.tables.acid.AcidFiles;
import dev.skep.tables.acid.DeletesMemory;
import dev.skep.tables.acid.VisibleRows;
import dev.skep.tables.cache.CachedFile;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.StoredTable;
import dev.skep.tables.layout.VirtualColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// What all parts of one scan share.
final class Reading {
    private static final int FEWEST_BULK_COLUMNS = 6;
    private static final long LEAST_BULK_BYTES = 256L << 20;
    final ColumnCache cache;
    final FileFinder finder;
    final FileSet fileSet;
    final List<Integer> fields;
    final Wanted wanted;
    final StatementContext context;
    final boolean caching;
    final long time;
    final int rowIdField;
    final UnparsedFields unparsed = new UnparsedFields();

    final DeletesMemory deletes;
    private final FileSystem fileSystem;
    private final boolean isBulk;

    /// @param time from the cache's clock, or 0 if this is not to count as a use of the columns
    Reading(
            Scanner scanner,
            FileSet fileSet,
            List<Integer> fields,
            Wanted wanted,
            long time,
            StatementContext context) {
        this.cache = scanner.cache();
        this.finder = scanner.finder();
        this.fileSystem = scanner.fileSystem();
        this.fileSet = fileSet;
        this.fields = fields;
        this.wanted = wanted;
        this.context = context;
        this.caching = context.settings().get(SkepSettings.CACHE_ENABLED);
        this.time = time;
        this.rowIdField = new StoredTable(fileSet.table()).field(VirtualColumn.ROW_ID);
        this.isBulk = fields.contains(rowIdField)
                || (fields.size()
                                >= Math.max(
                                        FEWEST_BULK_COLUMNS,
                                        fileSet.table().columns().size())
                        && fileSet.bytes() > LEAST_BULK_BYTES);
        this.deletes = new DeletesMemory(context, fileSet.table().qualifiedName());
    }

    /// An update, a compaction or the export of a large table reads every column, as few queries do. Keeping them all
    /// would double its time and fill the memory, so they are kept only once it proves a habit.
    boolean mayKeep(CachedFile file, int split, List<Integer> columns) {
        return caching
                && file.isResident()
                && (!isBulk || Lists.any(columns, column -> file.wasWantedEarlier(split, column)));
    }

    /// The files of the partitions whose values may lie in `ranges`.
    List<ScanFile> files(Map<Integer, LongRange> ranges) {
        List<ScanFile> files = new ArrayList<>();
        FolderSchema schema = null;
        for (FileSet.Folder folder : fileSet.folders()) {
            if (folder.files().isEmpty()) {
                continue;
            }
            if (schema == null || !schema.fits(folder)) {
                schema = new FolderSchema(fileSet, folder, fileSystem, cache, context.environment());
            }
            PartitionKeys keys = new PartitionKeys(fileSet.table(), folder.partitionValues(), context.environment());
            if (keys.mayMatch(ranges)) {
                VisibleRows visible = folder.acid() instanceof AcidFiles acid
                        ? new VisibleRows(
                                folder.files(),
                                acid,
                                file -> finder.follow(file, fileSet.listedAt()),
                                cache.derived(),
                                deletes,
                                fileSet.listedAt(),
                                context)
                        : null;
                for (int i = 0; i < folder.files().size(); i++) {
                    if (fileSet.includes(folder.files().get(i))) {
                        files.add(
                                new ScanFile(this, schema, keys, folder.files().get(i), files.size(), visible, i));
                    }
                }
            }
        }
        return files;
    }
}
