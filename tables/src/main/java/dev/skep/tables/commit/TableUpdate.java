package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.HarLocation;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Step;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.trash.TrashEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Puts files into a table or some of its partitions, and brings the metastore in line.
final class TableUpdate {
    /// Files on their way into one folder.
    ///
    /// @param rows in all of them, or [FolderTotals#UNKNOWN]
    record Arrivals(List<Arrival> files, long rows) {
        static final Arrivals NONE = new Arrivals(List.of(), 0);
    }

    /// @param staged false for a file that is taken from where its owner put it
    /// @param folder that of its skewed values, or empty
    record Arrival(FileStatus file, boolean staged, String folder, Function<FileNames, String> name) {
        Arrival(FileStatus file, boolean staged, Function<FileNames, String> name) {
            this(file, staged, "", name);
        }
    }

    private final Workspace workspace;
    private final Transaction transaction;
    private final Table table;
    private final FileSystem files;
    private final Discards discards;
    private @Nullable AcidWrite acid;
    private TrashEntry.Cause cause = TrashEntry.Cause.OVERWRITE;
    /// The last folder that rows were added to, if it is worth remembering.
    private CrowdedFolders.@Nullable Contents crowded;

    /// @param table as it is now
    TableUpdate(Workspace workspace, Transaction transaction, Table table) {
        this.workspace = workspace;
        this.transaction = transaction;
        this.table = table;
        this.files = workspace.files();
        this.discards = new Discards(workspace, transaction, Discards.skipsTrash(table));
    }

    /// @param write null for a plain table
    TableUpdate writing(@Nullable AcidWrite write) {
        acid = write;
        return this;
    }

    void truncate(Map<List<String>, Arrivals> nothing) {
        cause = TrashEntry.Cause.TRUNCATE;
        apply(nothing, table.storage().format(), true);
    }

    /// @param arrivals by partition values, which are none for a table without partitions
    /// @param format that of the arriving files
    void apply(Map<List<String>, Arrivals> arrivals, StorageFormat format, boolean overwrite) {
        if (!table.isPartitioned()) {
            workspace.catalog().distrustStatistics(table, List.of());
            Arrivals all = arrivals.getOrDefault(List.<String>of(), Arrivals.NONE);
            FolderTotals totals = fill(List.of(), table.storage(), table.parameters(), all, format, overwrite);
            discards.label(cause, table, List.of());
            transaction.inCatalog(() -> {
                Table stored = stored();
                Table counted = stored.withParameters(totals.applyTo(stored.parameters()));
                workspace
                        .catalog()
                        .alterTable(
                                stored.storage().skew().storedAsDirectories()
                                        ? counted.withStorage(skewedAfter(stored.storage(), all, overwrite))
                                        : counted);
            });
            rememberCrowded();
            return;
        }
        Map<List<String>, Partition> existing = new LinkedHashMap<>();
        if (table.id() != 0) {
            workspace
                    .catalog()
                    .partitions(table, arrivals.keySet())
                    .forEach(found -> existing.put(found.values(), found));
        }
        workspace.catalog().distrustStatistics(table, existing.values());
        transaction.makeFolders(Location.parse(table.location()));
        List<Partition> updated = new ArrayList<>();
        arrivals.forEach((values, arriving) -> {
            workspace.context().checkCancelled();
            Partition partition = existing.containsKey(values) ? existing.get(values) : Partition.of(table, values);
            Storage after = storageAfter(partition.storage(), format, overwrite);
            if (!overwrite) {
                TableFormats.checkFilesSurvive(
                        partition.storage(),
                        partition.parameters(),
                        after.columns(),
                        "Write the partition again with INSERT OVERWRITE, which converts its rows, then add to it.");
            }
            FolderTotals totals =
                    fill(values, partition.storage(), partition.parameters(), arriving, format, overwrite);
            updated.add(partition
                    .withStorage(skewedAfter(after, arriving, overwrite))
                    .withParameters(totals.applyTo(partition.parameters())));
        });
        discards.label(cause, table, List.copyOf(existing.values()));
        transaction.inCatalog(() -> workspace.catalog().putPartitions(stored(), updated));
        rememberCrowded();
    }

    private void rememberCrowded() {
        if (crowded != null) {
            transaction.flush();
            workspace.crowdedFolders().keep(crowded, files);
        }
    }

    private Table stored() {
        return table.id() == 0
                ? workspace.catalog().requireTable(table.database(), table.name())
                : workspace.current(table);
    }

    /// A partition takes on the columns that were written to it. Its older files may not fit the table's buckets.
    private Storage storageAfter(Storage before, StorageFormat format, boolean overwrite) {
        boolean keepColumns = workspace.context().environment().has(Quirk.PARTITION_COLUMNS);
        Bucketing bucketing = table.storage().bucketing();
        return before.withFormat(format)
                .withColumns(keepColumns ? before.columns() : table.columns())
                .withBucketing(overwrite || before.bucketing().equals(bucketing) ? bucketing : Bucketing.NONE);
    }

    private Storage skewedAfter(Storage storage, Arrivals arrivals, boolean overwrite) {
        Skew skew = table.storage().skew();
        Skew before = storage.skew();
        if (!skew.storedAsDirectories() && !before.storedAsDirectories()) {
            return storage;
        }
        if (!overwrite && !before.withLocations(skew.locations()).equals(skew)) {
            // Files of two layouts lie side by side, so no reader may count on either.
            return storage.withSkew(new Skew(skew.columns(), skew.values(), false));
        }
        Map<List<String>, String> locations = new HashMap<>(overwrite ? Map.of() : before.locations());
        Set<String> filled = new HashSet<>(Lists.map(arrivals.files(), Arrival::folder));
        for (List<String> tuple : skew.values()) {
            if (filled.contains(skew.folderOf(tuple))) {
                locations.put(tuple, skew.folderOf(tuple));
            }
        }
        return storage.withSkew(skew.withLocations(locations));
    }

    private FolderTotals fill(
            List<String> values,
            Storage storage,
            Map<String, String> parameters,
            Arrivals arrivals,
            StorageFormat format,
            boolean overwrite) {
        Location folder = Location.parse(storage.location());
        if (HarLocation.isInArchive(folder)) {
            throw HarLocation.unchangeable(folder);
        }
        transaction.makeFolders(folder);
        FolderTotals before = FolderTotals.EMPTY;
        FileNames names;
        CrowdedFolders.Contents found = null;
        Map<String, Long> written = new HashMap<>();
        if (overwrite) {
            List<FileStatus> old = workspace.contents(folder);
            if (!old.isEmpty()) {
                workspace.guard().checkEmptying(folder, table);
            }
            written = discards.contents(values, folder, old);
            names = new FileNames(List.of());
        } else {
            found = look(folder, parameters);
            before = found.totals();
            if (before.bytes() > 0 && (acid == null || !acid.compacts())) {
                checkAppend(storage, format);
            }
            names = found.names();
        }
        Map<Location, FileNames> namesIn = new HashMap<>(Map.of(folder, names));
        if (overwrite
                && Lists.any(arrivals.files(), arrival -> !arrival.folder().isEmpty())) {
            // The old folders of skewed values must be gone before new ones of their names are made.
            transaction.flush();
        }
        for (Arrival arrival : arrivals.files()) {
            Location parent = folder.resolve(arrival.folder());
            Location to = parent.child(
                    arrival.name().apply(namesIn.computeIfAbsent(parent, _ -> new FileNames(files.list(parent)))));
            if (arrival.folder().isEmpty()) {
                written.put(to.name(), Step.Move.identity(arrival.file()));
            }
            if (arrival.staged()) {
                transaction.publish(arrival.file(), to);
            } else {
                transaction.move(arrival.file(), to);
            }
        }
        if (overwrite && namesIn.size() > 1) {
            transaction.flush();
            for (FileStatus entry : workspace.contents(folder)) {
                written.put(entry.name(), Step.Move.identity(entry));
            }
        }
        if (acid != null && !arrivals.files().isEmpty()) {
            workspace.acid().noteWritten(table, values, folder);
            if (acid.compacts()) {
                transaction.flush();
                return FolderTotals.of(workspace.dataFiles(table, folder), before.rows());
            }
            if (overwrite) {
                // The trash knows an overwrite by the entries that it put directly in the folder.
                transaction.flush();
                written.clear();
                written.put(
                        acid.folder().name(),
                        Step.Move.identity(
                                workspace.stagedFile(folder.child(acid.folder().name()))));
            }
        }
        List<FileStatus> added =
                Lists.filter(Lists.map(arrivals.files(), Arrival::file), file -> !TableFiles.isHidden(file.name()));
        FolderTotals after = before.plus(FolderTotals.of(added, arrivals.rows()));
        if (found != null && found.isWorthKeeping() && acid == null && namesIn.size() == 1) {
            crowded = found.with(after);
        }
        return after;
    }

    /// What a folder holds before rows are added to it.
    private CrowdedFolders.Contents look(Location folder, Map<String, String> parameters) {
        if (acid == null
                && workspace.crowdedFolders().take(folder, parameters, files)
                        instanceof CrowdedFolders.Contents known) {
            return known;
        }
        List<FileStatus> entries = files.list(folder);
        workspace.acid().checkAdding(table, folder, entries, acid);
        List<FileStatus> data = Acidity.of(table) == Acidity.NONE
                ? TableFiles.among(files, entries)
                : workspace.dataFiles(table, folder);
        return CrowdedFolders.Contents.listed(folder, entries, FolderTotals.found(data, parameters));
    }

    private void checkAppend(Storage storage, StorageFormat format) {
        if (table.flag(Parameters.IMMUTABLE)) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "Inserting into a non-empty immutable table is not allowed: " + table.qualifiedName(),
                    "Overwrite it, or set its property 'immutable' to false.");
        }
        if (!storage.format().equals(format)
                && !TableFormats.of(table, storage.format()).equals(TableFormats.of(table, format))) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    storage.location() + " holds files of another format than " + table.qualifiedName() + " has now",
                    "Name the partition in full, to add rows in its own format, or overwrite it.");
        }
    }
}
