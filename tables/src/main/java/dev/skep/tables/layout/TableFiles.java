package dev.skep.tables.layout;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import java.util.ArrayList;
import java.util.List;

/// Finds the files of tables.
public final class TableFiles {
    /// Far above any real layout. Links that lead in a circle reach it, or the system's own limit.
    private static final int MOST_LEVELS = 100;

    private TableFiles() {}

    /// Whether Hadoop's readers pass over an entry of this name.
    public static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    /// The visible files in and below `location`, in the order of their paths; or the file that it names.
    public static List<FileStatus> under(FileSystem files, Location location) {
        FileStatus top = files.status(location);
        List<FileStatus> found = new ArrayList<>();
        if (top != null) {
            collect(files, top, 0, found);
        }
        return found;
    }

    private static void collect(FileSystem files, FileStatus entry, int level, List<FileStatus> found) {
        if (!entry.folder()) {
            found.add(entry);
            return;
        }
        if (level == MOST_LEVELS) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED, entry.location() + " lies under more than 100 levels of folders");
        }
        for (FileStatus child : files.list(entry.location(), name -> !isHidden(name))) {
            collect(files, child, level + 1, found);
        }
    }

    /// Lists the partitions that `filter` keeps. It is for the caller to see that no commit comes between.
    public static FileSet list(
            FileSystem files,
            Catalog catalog,
            PartitionKeyCache cache,
            Table table,
            PartitionFilter filter,
            StatementContext context) {
        long now = System.currentTimeMillis();
        if (!table.isPartitioned()) {
            return new FileSet(table, List.of(folder(files, table, List.of(), table.storage())), now);
        }
        List<FileSet.Folder> folders = Requests.mapAt(
                partitions(catalog, cache, table, filter, context.environment()),
                partition -> Location.parse(partition.location()),
                partition -> {
                    context.checkCancelled();
                    return folder(files, table, partition.values(), partition.storage());
                });
        return new FileSet(table, folders, now);
    }

    private static FileSet.Folder folder(FileSystem files, Table table, List<String> values, Storage storage) {
        List<FileStatus> found = under(files, Location.parse(storage.location()));
        if (table.flag(Parameters.TRANSACTIONAL)) {
            found.forEach(TableFiles::refuseAcidLayout);
        }
        return new FileSet.Folder(values, storage, Lists.filter(found, file -> file.length() > 0));
    }

    /// Read as plain files, such folders would give deleted and replaced rows.
    private static void refuseAcidLayout(FileStatus file) {
        String folder = file.location().parent().name();
        if (folder.startsWith("base_") || folder.startsWith("delta_") || folder.startsWith("delete_delta_")) {
            throw SkepException.notSupported(
                    null, "Reading the ACID folder " + file.location().parent());
        }
    }

    /// The partitions that `filter` keeps, in the order of their names.
    private static List<Partition> partitions(
            Catalog catalog, PartitionKeyCache cache, Table table, PartitionFilter filter, Environment environment) {
        if (filter == PartitionFilter.ALL) {
            return catalog.partitions(table);
        }
        boolean defaultAsText = filter.namesDefaultPartition() || environment.has(Quirk.DEFAULT_PARTITION);
        if (filter.leadingValues().isEmpty()) {
            List<List<String>> values = catalog.partitionValues(table);
            Column[] keys = cache.keys(table, values, environment.zone(), defaultAsText);
            return catalog.partitions(table, select(values, keys, filter));
        }
        List<Partition> found = catalog.partitionsStartingWith(table, filter.leadingValues());
        List<List<String>> values = Lists.map(found, Partition::values);
        return select(found, PartitionKeyCache.parse(table, values, environment.zone(), defaultAsText), filter);
    }

    private static <T> List<T> select(List<T> candidates, Column[] keys, PartitionFilter filter) {
        Scratch scratch = new Scratch();
        long mark = scratch.mark();
        List<T> kept = new ArrayList<>();
        int[] rows = new int[Math.min(candidates.size(), Batch.MAX_ROWS)];
        for (int from = 0; from < candidates.size(); from += Batch.MAX_ROWS) {
            int size = Math.min(Batch.MAX_ROWS, candidates.size() - from);
            int count = filter.select(Batch.slice(keys, from, size, scratch), rows);
            scratch.reset(mark);
            for (int i = 0; i < count; i++) {
                kept.add(candidates.get(from + rows[i]));
            }
        }
        return kept;
    }
}
