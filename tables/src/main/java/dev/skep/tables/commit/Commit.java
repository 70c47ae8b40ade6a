package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.acid.AcidTables;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.journal.CommitLog;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.layout.SparkTables;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableReach;
import dev.skep.tables.trash.TrashEntry;
import dev.skep.tables.trash.Trashed;
import dev.skep.tables.write.Events;
import dev.skep.tables.write.FileTarget;
import dev.skep.tables.write.StagedFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// All that one statement changes in files, with the changes to the metastore that go with it.
///
/// Its methods only stage files and take notes. [#finish] carries them out, in order, all or none. For one thread.
public final class Commit implements AutoCloseable {
    private final CommitLog log;
    private final Workspace workspace;
    private final FileSystem files;
    private final ColumnCache cache;
    private final ClientLockWait clientLocks;
    private final AcidWrites acid;
    private final Consumer<Written> onWritten;
    private final Set<Location> lockedTables = new HashSet<>();
    private final Map<String, Table> changedTables = new TreeMap<>();
    private final List<Consumer<Transaction>> changes = new ArrayList<>();
    private final Map<Location, Consumer<List<StagedFile>>> awaitingFiles = new HashMap<>();

    /// A transactional table or partition that is due for compaction or cleaning, and the settings of its last
    /// writer.
    public record Written(Table table, List<String> values, Settings settings) {}

    public Commit(
            CommitLog log,
            FileSystem files,
            Catalog catalog,
            ColumnCache cache,
            AcidTables acidTables,
            FolderMemory folders,
            Consumer<Written> onWritten,
            StatementContext context) {
        this.onWritten = onWritten;
        this.acid = new AcidWrites(files, catalog, log.ledger(), acidTables, context);
        this.cache = cache;
        this.clientLocks = new ClientLockWait(catalog, context);
        this.log = log;
        this.files = files;

        this.workspace = new Workspace(files, catalog, context, log.staging(), acid, folders);
    }

    /// Prepares an insert. Run the target's plan, and pass its rows to [#addWritten].
    ///
    /// @param table with id 0 if an earlier [#inCatalog] of this commit creates it
    /// @param staticValues by partition key, spelled by `PartitionValues`; the other keys are dynamic
    public FileTarget insertInto(Table table, Map<String, String> staticValues, boolean overwrite) {
        checkWritable(table);
        clientLocks.note(table, overwrite);
        List<String> values =
                Insert.leadingValues(table, staticValues, workspace.context().settings());
        Insert insert = new Insert(workspace, table, values, overwrite, acid.startAdding(table, values, overwrite));
        awaitingFiles.put(insert.target().staging(), written -> {
            insert.checkNotEmpty(written);
            change(table, insert.changeFor(written));
        });
        return insert.target();
    }

    /// Waits for the earlier writers of those of these tables that are transactional. Other methods do that as they
    /// need to; a statement that writes several must ask for all at once, or two could wait for each other.
    public void awaitTurn(Map<Table, TableLock.Mode> tables) {
        acid.lock(tables);
    }

    /// Waits until nobody else is writing `table`, if it is transactional, and keeps it so.
    public void excludeWriters(Table table) {
        excludeWriters(table, List.of(List.of()));
    }

    private void excludeWriters(Table table, List<List<String>> partitions) {
        clientLocks.note(table, true);
        acid.lock(table, partitions, TableLock.Mode.EXCLUSIVE);
    }

    /// Returns the write id for an `UPDATE`, `DELETE` or `MERGE`. Call it in the same consistent reading as lists
    /// the table, and before that, so that the id is above those of all rows that the statement can see.
    public long startChangingRows(Table table) {
        acid.lock(Map.of(table, TableLock.Mode.EXCL_WRITE));
        return acid.newWriteId(table, List.of());
    }

    /// Prepares that write's deletes, to be used as [#insertInto] is.
    ///
    /// @param unique whether it is an error if a row is named twice
    public FileTarget deleteRows(Table table, long writeId, boolean unique) {
        Events events = new Events(unique ? Events.Kind.UNIQUE_DELETES : Events.Kind.DELETES, writeId, 0);
        return await(
                table,
                new Insert(
                        workspace,
                        table,
                        List.of(),
                        false,
                        new AcidWrite(AcidFolder.ofWrite(AcidFolder.Kind.DELETE_DELTA, writeId, 0), events, false)));
    }

    /// Prepares some of that write's inserts, likewise.
    public FileTarget addRows(Table table, long writeId, int statement) {
        return await(
                table,
                new Insert(
                        workspace,
                        table,
                        List.of(),
                        false,
                        AcidWrite.ofNewRows(table, AcidFolder.ofWrite(AcidFolder.Kind.DELTA, writeId, statement))));
    }

    /// Waits for any other compaction of this table or partition, and starts one.
    public Compaction compact(Table table, List<String> values) {
        return new Compaction(this, workspace, log, table, values);
    }

    /// Removes the folders that compactions have replaced, or returns false if a running query may need them.
    public boolean removeObsolete(Table table, List<String> values) {
        List<FileStatus> obsolete = log.read(workspace.context(), () -> {
                    log.touch(Location.parse(table.location()));
                    return Compaction.obsolete(workspace, table, values);
                })
                .orElse(null);
        if (obsolete != null) {
            change(
                    table,
                    transaction -> transaction.remove(Compaction.stillThere(files, obsolete), acid.seesAllReaders()));
        }
        return obsolete != null;
    }

    FileTarget await(Table table, Insert insert) {
        awaitingFiles.put(insert.target().staging(), written -> change(table, insert.changeFor(written)));
        return insert.target();
    }

    /// Prepares `INSERT OVERWRITE DIRECTORY`, to be used as [#insertInto] is.
    public FileTarget overwriteDirectory(Location folder, StorageFormat format, List<Field> columns) {
        DirectoryExport export = new DirectoryExport(workspace, folder, format, columns);
        lockTablesAround(folder);
        awaitingFiles.put(export.target().staging(), written -> change(folder, export.changeFor(written)));
        return export.target();
    }

    /// Adds the files that a target's plan wrote, and returns the number of their rows.
    public long addWritten(FileTarget target, List<List<@Nullable Object>> rows) {
        List<StagedFile> written = new ArrayList<>(Lists.map(rows, StagedFile::of));
        written.sort(Comparator.comparing(StagedFile::name));
        Objects.requireNonNull(awaitingFiles.remove(target.staging())).accept(written);
        long count = 0;
        for (StagedFile file : written) {
            count += file.rows();
        }
        return count;
    }

    /// `LOAD DATA`.
    ///
    /// @param source a file, a folder of files, or a pattern
    /// @param copy whether the files also stay where they are, as with `LOCAL`
    /// @param partitionValues one for each partition key
    public void load(Table table, List<String> partitionValues, Location source, boolean copy, boolean overwrite) {
        checkWritable(table);
        clientLocks.note(table, overwrite);
        Load load = new Load(workspace, table, partitionValues, source, copy, overwrite);
        lockTablesAround(source);
        change(table, load::apply);
    }

    /// Empties the table, or those of its partitions that start with `leadingValues`.
    public void truncate(Table table, List<String> leadingValues) {
        checkWritable(table);
        excludeWriters(table, List.of(leadingValues));
        change(table, transaction -> new Removal(workspace, transaction, table).truncate(leadingValues));
    }

    /// Empties these partitions.
    public void truncatePartitions(Table table, List<List<String>> values) {
        checkWritable(table);
        excludeWriters(table, values);
        change(table, transaction -> new Removal(workspace, transaction, table).truncatePartitions(values));
    }

    /// Drops a table or view from the metastore, and removes its files if it owns them.
    public void dropTable(Table table, boolean purge) {
        clientLocks.note(table, true);
        workspace.guard().noteDropped(table);
        if (table.ownsFiles()) {
            lock(table);
        } else {
            lockDefinition(table);
        }
        changes.add(transaction -> new Removal(workspace, transaction, table).dropTable(purge));
    }

    /// Drops a table from the metastore alone, whether or not it owns its files.
    public void forgetTable(Table table) {
        change(
                table,
                transaction -> transaction.inCatalog(() -> workspace.catalog().dropTable(table)));
    }

    /// Packs the partitions that start with `leadingValues` into one Hadoop archive, or with `undo` unpacks them.
    public void archive(Table table, List<String> leadingValues, boolean undo) {
        excludeWriters(table, List.of(leadingValues));
        Archiving archiving = new Archiving(workspace, table, leadingValues);
        change(table, undo ? archiving.unarchive() : archiving.archive());
    }

    /// Drops partitions from the metastore, and removes their files if the table owns them.
    public void dropPartitions(Table table, List<List<String>> values, boolean purge) {
        excludeWriters(table, values);
        change(table, transaction -> new Removal(workspace, transaction, table).dropPartitions(values, purge));
    }

    /// Brings back a dropped table. The caller holds [Trash#lock], as for [#restore].
    public void undrop(Trashed drop) {
        change(
                Trashed.revived(Objects.requireNonNull(drop.entry().table())),
                transaction -> new Restoration(workspace, transaction, log.trash(), drop).undrop());
    }

    /// Undoes what one statement did to `table`.
    ///
    /// @param entries that statement's, last first
    public void restore(Table table, List<Trashed> entries) {
        excludeWriters(table);
        change(table, _ -> {
            Trashed last = Lists.filter(Trashed.in(log.trash()), found -> found.isChangeOf(table))
                    .getLast();
            if (last.item().commit() != entries.getFirst().item().commit()) {
                throw Workspace.changedMeanwhile(table);
            }
        });
        for (Trashed entry : entries) {
            change(
                    table,
                    transaction -> new Restoration(workspace, transaction, log.trash(), entry)
                            .restore(workspace.current(table)));
        }
    }

    /// Moves a file or folder to the trash, unless it is or holds the folder of a table or partition.
    public void discard(FileStatus entry) {
        lockTablesAround(entry.location());
        changes.add(transaction -> {
            workspace.guard().checkTaking(entry.location());
            Discards discards = new Discards(workspace, transaction, false);
            discards.folder(List.of(), entry);
            discards.label(TrashEntry.Cause.DELETE, null, List.of());
        });
    }

    /// Moves such a file or folder to a name that is free.
    public void rename(FileStatus entry, Location to) {
        lockTablesAround(entry.location());
        lockTablesAround(to);
        changes.add(transaction -> {
            workspace.guard().checkTaking(entry.location());
            workspace.guard().checkTaking(to);
            transaction.makeFolders(to.parent());
            transaction.move(entry, to);
        });
    }

    /// Removes a folder, such as a dropped database's, unless the changes so far have left files in it.
    public void removeFolderIfEmpty(Location folder) {
        change(folder, transaction -> {
            if (files.status(folder) instanceof FileStatus found
                    && found.folder()
                    && files.list(folder).isEmpty()
                    && !workspace.guard().isVital(folder)) {
                transaction.remove(List.of(found), true);
            }
        });
    }

    /// Fills a folder that holds no data yet with whatever `writer` puts into the staging folder that it is given.
    public void fillFolder(Location folder, Consumer<Location> writer) {
        Location content = workspace.stageWithOthers(folder);
        files.makeFolders(content);
        writer.accept(content);
        change(folder, transaction -> {
            if (!TableFiles.under(files, folder).isEmpty()) {
                throw new SkepException(ErrorCode.FILE_SYSTEM, folder + " already holds files", "Nothing was changed.");
            }
            transaction.makeFolders(folder);
            files.list(content).forEach(entry -> transaction.publish(entry, folder.child(entry.name())));
        });
    }

    /// Makes `folders`, and puts a file at each of `targets`, where there must be none.
    ///
    /// @param writer is given a target and the place at which to stage its file; it is called from several threads
    public void addFiles(
            Collection<Location> folders, Collection<Location> targets, BiConsumer<Location, Location> writer) {
        Map<Location, Location> stagingByStore = new HashMap<>();
        Map<Location, Location> staged = new LinkedHashMap<>();
        for (Location target : targets) {
            Location staging =
                    stagingByStore.computeIfAbsent(target.resolve("/"), _ -> workspace.stage(target.parent()));
            staged.put(target, staging.child(Integer.toString(staged.size())));
        }
        Requests.forEach(staged.entrySet(), file -> writer.accept(file.getKey(), file.getValue()));
        lockedTables.addAll(folders);
        changes.add(transaction -> {
            folders.forEach(transaction::makeFolders);
            staged.forEach((target, place) -> transaction.publish(workspace.stagedFile(place), target));
        });
    }

    /// Makes the folder of a new table, partition or database, unless something is there.
    public void createFolder(Location folder) {
        change(folder, transaction -> {
            if (!files.exists(folder)) {
                transaction.makeFolders(folder);
            }
        });
    }

    /// As [#createFolder], for partitions of `table`, with one entry in the journal for all.
    public void createFolders(Table table, Collection<Location> folders) {
        Location root = Location.parse(table.location());
        lockedTables.addAll(Lists.filter(folders, folder -> !root.contains(folder)));
        change(
                table,
                transaction ->
                        Lists.filter(folders, folder -> !files.exists(folder)).forEach(transaction::makeFolders));
    }

    /// Whether the folder of `table` is or holds that of another table, so that it cannot be moved.
    public boolean holdsOtherTables(Table table) {
        return workspace.newGuard().holdsOtherTables(table);
    }

    /// Moves the folder of `table`, or of one of its partitions. Record the new place with [#inCatalog].
    public void moveFolder(Table table, Location from, Location to) {
        excludeWriters(table);
        lockedTables.add(to);
        change(table, transaction -> new Removal(workspace, transaction, table).moveFolder(from, to));
    }

    /// Keeps other commits to `table` away, and its readers from seeing half of this one.
    public void lock(Table table) {
        lockDefinition(table);
        if (!table.isView()) {
            TableReach.checkFolder(workspace.catalog(), files, table);
        }
    }

    /// As [#lock], for a change that leaves the table's folder alone, so that it need not be in reach.
    public void lockDefinition(Table table) {
        workspace.catalog().checkChangeable(table);
        changedTables.put(table.qualifiedName(), table);
        clientLocks.note(table, false);
        if (!table.isView()) {
            lockedTables.add(Location.parse(table.location()));
        }
    }

    public void ignoreClientLocks() {
        clientLocks.ignore();
    }

    /// Adds to the one metastore transaction that ends the commit. If `change` throws, the files are put back.
    public void inCatalog(Runnable change) {
        changes.add(transaction -> transaction.inCatalog(change));
    }

    /// Carries out the changes. When it returns they are on disk; when it throws, none is visible.
    public void finish() {
        workspace.syncStaged();
        changes.addFirst(Rewrites.awaitTurn(workspace));
        Set<Location> vacated =
                workspace.catalog().excludingOthers(changedTables.values(), workspace.context(), this::apply);
        acid.confirm();
        cache.forget(vacated);
        acid.untidy().forEach(onWritten);
    }

    /// Comes before the work of making the files.
    private void checkWritable(Table table) {
        TableReach.check(workspace.catalog(), files, table);
        SparkTables.checkWritable(table);
        workspace.catalog().checkChangeable(table);
    }

    /// Returns the places that files have left.
    private Set<Location> apply() {
        return clientLocks.around(checkLocks -> log.write(lockedTables, workspace.context(), transaction -> {
            checkLocks.run();
            for (Consumer<Transaction> change : changes) {
                change.accept(transaction);
                transaction.flush();
            }
            acid.addTo(transaction);
            workspace.confirmStaging();
        }));
    }

    /// Deletes whatever is still staged.
    @Override
    public void close() {
        acid.close();
        workspace.abandonStaging();
        log.tidy(workspace.context());
    }

    /// A path that a statement names may be in any table above it, as its partition or file.
    private void lockTablesAround(Location path) {
        for (Location folder = path; !folder.isRoot(); folder = folder.parent()) {
            lockedTables.add(folder);
        }
    }

    void change(Table table, Consumer<Transaction> change) {
        lock(table);
        changes.add(change);
    }

    private void change(Location folder, Consumer<Transaction> change) {
        lockedTables.add(folder);
        changes.add(change);
    }
}
