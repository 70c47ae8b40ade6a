package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.orc.AcidEvents;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.tables.acid.AcidFiles;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.acid.AcidFolder.Kind;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.acid.CompactionInputs;
import dev.skep.tables.acid.Readers;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.CommitLog;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.write.Events;
import dev.skep.tables.write.FileTarget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One compaction of a table or partition. It keeps no writer waiting: it takes only writes that have ended, and rows
/// keep their ids, so later deletes still find them.
public final class Compaction {
    private final Commit commit;
    private final Workspace workspace;
    private final Table table;
    private final List<String> values;
    private final Storage storage;
    private final long settled;
    private final long listedAt = System.currentTimeMillis();
    private final AcidLayout layout;

    /// Files to copy, in the order in which they are to be read.
    ///
    /// @param source for [Events.Kind#DELETES], of a table whose columns are those of events
    public record Copy(FileSet source, FileTarget target) {}

    Compaction(Commit commit, Workspace workspace, CommitLog log, Table found, List<String> values) {
        this.commit = commit;
        this.workspace = workspace;
        this.values = values;
        workspace.acid().lock(found, List.of(values), TableLock.Mode.COMPACTION);
        this.table = workspace.current(found);
        this.storage = Insert.destination(workspace.catalog(), table, values, false);
        if (table.isPartitioned()
                && workspace.catalog().partition(table, values).isEmpty()) {
            throw Workspace.changedMeanwhile(table);
        }
        this.settled = workspace.acid().settledWriteId(table, values, folder());
        this.layout = log.read(workspace.context(), () -> {
            log.touch(Location.parse(table.location()));
            return workspace.acid().layout(table, folder());
        });
    }

    private Location folder() {
        return Location.parse(storage.location());
    }

    public AcidLayout layout() {
        return layout;
    }

    /// 0 for a temporary table.
    public long transactionId() {
        return workspace.acid().transactionId();
    }

    /// Empty if there is nothing to gain.
    ///
    /// @param sparesLarge as in [CompactionInputs#minor]
    public Optional<CompactionInputs> inputs(boolean major, boolean sparesLarge) {
        return major ? CompactionInputs.major(layout, settled) : CompactionInputs.minor(layout, settled, sparesLarge);
    }

    /// Prepares the commit. Run the plan of each copy's target, and pass its rows to [Commit#addWritten].
    ///
    /// @param properties that the new files are written with, over the table's
    public List<Copy> prepare(CompactionInputs inputs, Map<String, String> properties) {
        Table written = table.withParameters(Parameters.with(table.parameters(), properties));
        commit.change(table, transaction -> {
            if (!inputs.areCurrent(workspace.acid().layout(table, folder()))) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "The files in " + folder() + " were replaced while they were being compacted",
                        "Nothing was changed.");
            }
            transaction.inCatalog(
                    () -> workspace.catalog().alterTable(Readers.inNextGeneration(workspace.current(table))));
        });
        FileSet.Folder all = layout.narrowedTo(inputs.parts()).toFolder(values, storage);
        AcidFiles acid = Objects.requireNonNull(all.acid());
        List<Copy> copies = new ArrayList<>();
        if (inputs.major() || !all.files().isEmpty() || acid.deletes().isEmpty()) {
            FileSet.Folder rows = byBucket(all, acid, inputs.major() ? acid.deletes() : List.of());
            copies.add(copy(
                    table,
                    rows,
                    written,
                    inputs.output(Kind.DELTA),
                    Acidity.of(table) == Acidity.FULL ? Events.Kind.KEPT_ROWS : null));
        }
        if (!inputs.major() && !acid.deletes().isEmpty()) {
            // Of the events' columns only the ids are read.
            List<Field> columns =
                    AcidEvents.columns(List.of(table.columns().getFirst().field()));
            Storage events = new Storage(
                    Lists.map(columns, column -> new TableColumn(column.name(), column.type())),
                    storage.location(),
                    storage.format());
            Table deletes = Table.of(table.database(), table.name(), table.owner(), events);
            copies.add(copy(
                    deletes,
                    new FileSet.Folder(List.of(), events, acid.deletes()),
                    written,
                    inputs.output(Kind.DELETE_DELTA),
                    Events.Kind.DELETES));
        }
        return copies;
    }

    private Copy copy(
            Table source, FileSet.Folder folder, Table written, AcidFolder output, Events.@Nullable Kind kind) {
        AcidWrite write = new AcidWrite(output, kind == null ? null : new Events(kind, 0, 0), true);
        return new Copy(
                new FileSet(source, List.of(folder), listedAt),
                commit.await(table, new Insert(workspace, written, values, false, write)));
    }

    /// What compactions have replaced in a table or partition; empty while a running query may need some of it.
    static Optional<List<FileStatus>> obsolete(Workspace workspace, Table found, List<String> values) {
        Table table = workspace.current(found);
        if (!workspace.acid().isUnread(table)) {
            return Optional.empty();
        }
        Optional<Storage> storage = values.isEmpty()
                ? Optional.of(table.storage())
                : workspace.catalog().partition(table, values).map(Partition::storage);
        return Optional.of(storage.map(place -> workspace
                        .acid()
                        .layout(table, Location.parse(place.location()))
                        .obsolete())
                .orElse(List.of()));
    }

    /// Another cleaner, or an overwrite, may have come first. One that was undone changed only their times.
    static List<FileStatus> stillThere(FileSystem files, List<FileStatus> entries) {
        return Lists.filter(
                entries, entry -> files.status(entry.location()) instanceof FileStatus now && now.id() == entry.id());
    }

    /// Within each bucket the files stay in the order of their writes, which is that of their rows' ids.
    private FileSet.Folder byBucket(FileSet.Folder all, AcidFiles acid, List<FileStatus> deletes) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, all.files().size()).boxed().toList());
        if (Acidity.of(table) == Acidity.FULL) {
            order.sort(Comparator.comparingInt(
                    file -> BucketCodes.bucketOfFile(all.files().get(file).name())));
        }
        return new FileSet.Folder(
                values,
                storage,
                Lists.map(order, all.files()::get),
                new AcidFiles(Lists.map(order, acid.origins()::get), deletes, acid.valid()));
    }
}
