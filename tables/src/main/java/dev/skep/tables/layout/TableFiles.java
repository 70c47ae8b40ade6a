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
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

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
    public static List<FileStatus> under(FileTree files, Location location) {
        FileStatus top = files.status(location);
        List<FileStatus> found = new ArrayList<>();
        if (top != null) {
            collect(files, top, 0, false, found);
        }
        return found;
    }

    /// The visible files in and below the entries of a folder.
    public static List<FileStatus> among(FileTree files, List<FileStatus> entries) {
        List<FileStatus> found = new ArrayList<>();
        for (FileStatus entry : entries) {
            if (!isHidden(entry.name())) {
                collect(files, entry, 1, false, found);
            }
        }
        return found;
    }

    /// As [#under], for files that are to be read as they are. In a transactional table's folders that would give
    /// deleted and replaced rows.
    public static List<FileStatus> plainFiles(FileTree files, List<FileStatus> entries) {
        List<FileStatus> found = new ArrayList<>();
        entries.forEach(entry -> collect(files, entry, 1, true, found));
        return found;
    }

    private static void collect(FileTree files, FileStatus entry, int level, boolean plain, List<FileStatus> found) {
        if (!entry.folder()) {
            found.add(entry);
            return;
        }
        if (plain && AcidFolder.isEvident(files, entry)) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    entry.location()
                            + " is a folder of a transactional table, and does not lie directly in that of a table or partition",
                    "If that table is partitioned, declare the same PARTITIONED BY columns and run MSCK REPAIR TABLE.");
        }
        if (level == MOST_LEVELS) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED, entry.location() + " lies under more than 100 levels of folders");
        }
        for (FileStatus child : files.list(entry.location(), name -> !isHidden(name))) {
            collect(files, child, level + 1, plain, found);
        }
    }

    /// Lists the partitions that `filter` keeps. It is for the caller to see that no commit comes between.
    ///
    /// @param layouts of the folders that are transactional
    public static FileSet list(
            Function<Location, AcidLayout> layouts,
            FileTree files,
            Catalog catalog,
            PartitionKeyCache cache,
            Table table,
            PartitionFilter filter,
            StatementContext context) {
        long now = System.currentTimeMillis();
        if (!table.isPartitioned()) {
            return new FileSet(table, List.of(folder(files, layouts, table, List.of(), table.storage())), now);
        }
        List<FileSet.Folder> folders = Requests.mapAt(
                partitions(catalog, cache, table, filter, context.environment()),
                partition -> Location.parse(partition.location()),
                partition -> {
                    context.checkCancelled();
                    return folder(
                            files,
                            layouts,
                            table,
                            partition.values(),
                            SparkTables.partitionStorage(table, partition.storage()));
                });
        return new FileSet(table, folders, now);
    }

    /// A plain table over the folders of a transactional one reads them as that would.
    private static FileSet.Folder folder(
            FileTree files, Function<Location, AcidLayout> layouts, Table table, List<String> values, Storage storage) {
        Location location = Location.parse(storage.location());
        FileStatus top = files.status(location);
        if (Acidity.of(table) == Acidity.NONE) {
            List<FileStatus> entries = top == null
                    ? List.of()
                    : top.folder() ? files.list(location, name -> !isHidden(name)) : List.of(top);
            if (!Lists.any(entries, entry -> AcidFolder.isEvident(files, entry))) {
                return new FileSet.Folder(
                        values, storage, Lists.filter(plainFiles(files, entries), file -> file.length() > 0));
            }
        } else if (top != null && !top.folder()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM, location + " is a file, where a transactional table needs a folder");
        }
        FileSet.Folder folder = layouts.apply(location).toFolder(values, storage);
        if (Acidity.of(table) == Acidity.NONE
                && !storage.format().serde().endsWith(".OrcSerde")
                && Lists.any(folder.files(), file -> BucketCodes.isFileName(file.name()))) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    location + " holds a transactional table, which is ORC",
                    "Declare " + table.qualifiedName() + " STORED AS ORC.");
        }
        return folder;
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
