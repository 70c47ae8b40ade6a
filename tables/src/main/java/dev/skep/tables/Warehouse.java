package dev.skep.tables;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.FileFormat;
import dev.skep.formats.skipping.Wanted;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.plan.WriteTarget;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.acid.AcidListings;
import dev.skep.tables.acid.AcidTables;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.FolderMemory;
import dev.skep.tables.commit.Rewrites;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.FrozenFiles;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.CommitLog;
import dev.skep.tables.journal.Ledger;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import dev.skep.tables.layout.PartitionKeyCache;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.layout.TableReach;
import dev.skep.tables.scan.ScanJob;
import dev.skep.tables.scan.Scanner;
import dev.skep.tables.statistics.StatisticsCache;
import dev.skep.tables.statistics.TableStatistics;
import dev.skep.tables.write.FileTarget;
import dev.skep.tables.write.FileWriteJob;
import dev.skep.tables.write.WriteJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// The files of all tables: the way in to listing, scanning, writing and committing. Thread-safe.
public final class Warehouse implements TableAccess, AutoCloseable {
    private final FileSystem files;
    private final Catalog catalog;
    private final CommitLog log;
    private final Scanner scanner;
    private final StatisticsCache statistics;
    private final PartitionKeyCache partitionKeys;
    private final AcidTables acid;
    private final FolderMemory folders;
    private final boolean rehearsing;
    private volatile Consumer<Commit.Written> onWritten = _ -> {};

    /// @param home `SKEP_HOME`
    public Warehouse(Path home, FileSystem files, Catalog catalog, MemoryBudget memory) {
        this(home, files, catalog, memory, CommitLog.open(home, files, catalog), false);
    }

    /// A warehouse whose tables are all empty, and whose commits change only `catalog`.
    public static Warehouse forRehearsal(Path home, FileSystem files, Catalog catalog, MemoryBudget memory) {
        return new Warehouse(home, files, catalog, memory, CommitLog.withoutFiles(catalog), true);
    }

    private Warehouse(
            Path home, FileSystem files, Catalog catalog, MemoryBudget memory, CommitLog log, boolean rehearsing) {
        this.rehearsing = rehearsing;
        this.files = files;
        this.catalog = catalog;
        this.log = log;
        this.scanner = new Scanner(files, new ColumnCache(memory), log.trash());
        this.statistics = new StatisticsCache();
        this.partitionKeys = new PartitionKeyCache();
        this.acid = new AcidTables(home);
        this.folders = new FolderMemory(tableFiles(), catalog);
    }

    private Warehouse(Warehouse shared, Catalog catalog, FileSystem files) {
        this.files = files;
        this.catalog = catalog;
        this.rehearsing = shared.rehearsing;
        this.log = shared.log.through(tableFiles());
        this.scanner = new Scanner(files, shared.cache(), log.trash());
        this.statistics = shared.statistics;
        this.partitionKeys = shared.partitionKeys;
        this.acid = shared.acid;
        this.folders = shared.folders.forSession(tableFiles(), catalog);
    }

    /// This warehouse as a session sees it, with its temporary tables and credentials. Close only the original.
    public Warehouse forSession(Catalog sessionCatalog, FileSystem sessionFiles) {
        return new Warehouse(this, sessionCatalog, sessionFiles);
    }

    public FileSystem files() {
        return files;
    }

    public boolean isRehearsing() {
        return rehearsing;
    }

    /// As [#files], for what lies in tables' folders.
    public FileSystem tableFiles() {
        return rehearsing ? FrozenFiles.EMPTY : files;
    }

    public Catalog catalog() {
        return catalog;
    }

    public CommitLog log() {
        return log;
    }

    /// Has locks that die with their holders, and hold among all processes that share the metastore.
    public Ledger ledger() {
        return log.ledger();
    }

    public ColumnCache cache() {
        return scanner.cache();
    }

    /// Runs `work` so that the definitions, partitions and files of all tables that it [#list]s are those of one
    /// moment. If a commit comes between, it is run again.
    public <T> T consistently(StatementContext context, Supplier<T> work) {
        return log.read(context, work);
    }

    /// Returns once the commits to `tables` that are running have ended.
    public void awaitCommits(List<Table> tables, StatementContext context) {
        log.read(context, () -> {
            Lists.filter(tables, table -> !table.isView())
                    .forEach(table -> log.touch(Location.parse(table.location())));
            return tables;
        });
    }

    /// The files of the partitions that `filter` keeps, as they are now.
    public FileSet list(Table table, PartitionFilter filter, StatementContext context) {
        if (rehearsing) {
            TableReach.check(catalog, files, table);
            FileFormat _ = TableFormats.of(table, table.storage().format());
            return new FileSet(table, List.of(), System.currentTimeMillis());
        }
        FileSet listed = listNow(table, filter, context);
        Rewrites.noteRead(listed, current -> listNow(current, filter, context));
        return listed;
    }

    private FileSet listNow(Table table, PartitionFilter filter, StatementContext context) {
        return log.read(context, () -> {
            CommitLog.Past past = log.pastOf(Location.parse(table.location()));
            FileTree tree = past == null ? files : past.files();
            // The listings that are kept must be those of the present.
            AcidTables tables = past == null ? acid : new AcidTables(new AcidListings(), acid.readers());
            TableReach.check(catalog, tree, table);
            FileSet listed = tables.list(
                    tree,
                    catalog,
                    table,
                    context,
                    layouts -> TableFiles.list(layouts, tree, catalog, partitionKeys, table, filter, context));
            TableReach.checkPartitions(catalog, tree, listed);
            // A scan follows its files through the commits since its listing.
            return past == null
                    ? listed
                    : new FileSet(table, listed.folders(), Math.min(listed.listedAt(), past.time()));
        });
    }

    /// The folders of a transactional table or partition, as they are now. Nothing keeps them there.
    public AcidLayout layout(Table table, Storage storage, StatementContext context) {
        return log.read(context, () -> {
            log.touch(Location.parse(table.location()));
            return acid.listings()
                    .layout(tableFiles(), Location.parse(storage.location()), acid.snapshot(catalog, table));
        });
    }

    /// Tells `listener` of each transactional table or partition that a commit of this session leaves untidy.
    public void onWritten(Consumer<Commit.Written> listener) {
        onWritten = listener;
    }

    public TableStatistics statistics(FileSet fileSet, StatementContext context) {
        return statistics.of(scanner, fileSet, context);
    }

    @Override
    public ScanJob scan(
            FileSet fileSet,
            List<Integer> fields,
            Map<Integer, LongRange> rangesByField,
            Wanted wanted,
            StatementContext context) {
        return scanner.scan(fileSet, fields, rangesByField, wanted, context);
    }

    /// Starts the changes of one statement.
    public Commit begin(StatementContext context) {
        return new Commit(log, tableFiles(), catalog, cache(), acid, folders, onWritten, context);
    }

    @Override
    public WriteJob write(WriteTarget target, StatementContext context) {
        return new FileWriteJob(files, (FileTarget) target, 0, "", context);
    }

    @Override
    public void close() {
        cache().clear();
        acid.readers().close();
        log.close();
    }
}
