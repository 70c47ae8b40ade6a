package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.HarLocation;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.trash.TrashEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Takes files away from a table: truncating, dropping and moving.
final class Removal {
    private final Workspace workspace;
    private final Transaction transaction;
    private final FileSystem files;
    private final Catalog catalog;
    private final Table table;

    Removal(Workspace workspace, Transaction transaction, Table table) {
        this.workspace = workspace;
        this.transaction = transaction;
        this.files = workspace.files();
        this.catalog = workspace.catalog();
        this.table = workspace.current(table);
    }

    void truncate(List<String> leadingValues) {
        if (table.isPartitioned()) {
            empty(catalog.partitionsStartingWith(table, leadingValues));
        } else {
            new TableUpdate(workspace, transaction, table).truncate(Map.of());
        }
    }

    void truncatePartitions(List<List<String>> values) {
        empty(catalog.partitions(table, values));
    }

    private void empty(List<Partition> partitions) {
        Map<List<String>, TableUpdate.Arrivals> nothing = new LinkedHashMap<>();
        partitions.forEach(partition -> nothing.put(partition.values(), TableUpdate.Arrivals.NONE));
        new TableUpdate(workspace, transaction, table).truncate(nothing);
    }

    void dropTable(boolean purge) {
        List<Partition> partitions = table.isPartitioned() ? catalog.partitions(table) : List.of();
        Discards discards = discards(purge);
        if (table.ownsFiles()) {
            Map<Location, List<String>> folders =
                    new LinkedHashMap<>(Map.of(Location.parse(table.location()), List.of()));
            partitions.forEach(partition -> folders.putIfAbsent(folderOf(partition), partition.values()));
            remove(folders, discards);
        }
        discards.label(TrashEntry.Cause.DROP, table, partitions);
        transaction.inCatalog(() -> catalog.dropTable(table));
    }

    void dropPartitions(List<List<String>> values, boolean purge) {
        List<Partition> partitions = catalog.partitions(table, values);
        Discards discards = discards(purge);
        Map<Location, List<String>> folders = new LinkedHashMap<>();
        if (table.ownsFiles()) {
            for (Partition partition : partitions) {
                workspace.guard().noteDropped(table, partition.values());
                folders.putIfAbsent(folderOf(partition), partition.values());
            }
            requireWholeArchives(partitions);
            Location root = Location.parse(table.location());
            folders.keySet().removeIf(folder -> folder.contains(root));
            remove(folders, discards);
        }
        discards.label(TrashEntry.Cause.DROP_PARTITION, table, partitions);
        if (!folders.isEmpty()) {
            removeEmptyParents(List.copyOf(folders.keySet()));
        }
        transaction.inCatalog(() -> catalog.dropPartitions(table, values));
    }

    private static Location folderOf(Partition partition) {
        return Objects.requireNonNullElseGet(
                Archiving.archiveOf(partition), () -> Location.parse(partition.location()));
    }

    private void requireWholeArchives(List<Partition> dropped) {
        Set<Location> archives = new HashSet<>(
                Lists.map(Lists.filter(dropped, each -> Archiving.archiveOf(each) != null), Removal::folderOf));
        Set<List<String>> values = new HashSet<>(Lists.map(dropped, Partition::values));
        for (Partition other : archives.isEmpty() ? List.<Partition>of() : catalog.partitions(table)) {
            if (archives.contains(folderOf(other)) && !values.contains(other.values())) {
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "The archive " + folderOf(other) + " also holds the partition "
                                + PartitionNames.name(table, other.values()),
                        "Drop all its partitions together, or run ALTER TABLE ... UNARCHIVE PARTITION first.");
            }
        }
    }

    /// The location of a partition in an archive would not follow the move.
    private void requireNoArchive(Location moving) {
        if (HarLocation.isInArchive(moving)) {
            throw HarLocation.unchangeable(moving);
        }
        if (table.isPartitioned() && moving.equals(Location.parse(table.location()))) {
            for (Partition partition : catalog.partitions(table)) {
                if (Archiving.archiveOf(partition) instanceof Location archive && moving.contains(archive)) {
                    throw HarLocation.unchangeable(Location.parse(partition.location()));
                }
            }
        }
    }

    private Discards discards(boolean purge) {
        return new Discards(workspace, transaction, purge || Discards.skipsTrash(table));
    }

    void moveFolder(Location from, Location to) {
        if (from.equals(to)) {
            return;
        }
        requireNoArchive(from);
        if (files.status(to) instanceof FileStatus occupant) {
            if (!occupant.folder() || !files.list(to).isEmpty()) {
                throw new SkepException(
                        ErrorCode.FILE_SYSTEM,
                        "Cannot move " + from + " to " + to + ", which already holds files",
                        "Nothing was changed. Move those files away, or choose another name.");
            }
            transaction.remove(List.of(occupant), true);
        }
        if (files.status(from) instanceof FileStatus folder) {
            if (workspace.guard().objectionToMoving(from, table) instanceof String objection) {
                throw new SkepException(
                        ErrorCode.FILE_SYSTEM,
                        "Refusing to move " + from + ": " + objection,
                        "Nothing was changed. Give each table a folder of its own.");
            }
            transaction.move(folder, to);
            removeEmptyParents(List.of(from));
        }
    }

    /// A drop goes through even if its folder must stay, or the table could never be got rid of.
    private void remove(Map<Location, List<String>> folders, Discards discards) {
        folders.forEach((folder, values) -> {
            FileStatus found =
                    !folder.isRoot() && folder.parent().isWithin(folders.keySet()) ? null : files.status(folder);
            if (found != null && workspace.guard().objectionToRemoving(folder, table) instanceof String objection) {
                workspace.context().tell("The files in " + folder + " were kept: " + objection + ".");
            } else if (found != null) {
                discards.folder(values, found);
            }
        });
    }

    /// Once `year=2030/month=12` has gone, so does `year=2030` if that was its last month.
    private void removeEmptyParents(List<Location> gone) {
        transaction.flush();
        Location root = Location.parse(table.location());
        List<Location> emptied = new ArrayList<>();
        for (Location parent : new LinkedHashSet<>(Lists.map(gone, Location::parent))) {
            if (root.contains(parent)
                    && !parent.equals(root)
                    && files.list(parent).isEmpty()
                    && files.status(parent) instanceof FileStatus found) {
                transaction.removeOne(found, true);
                emptied.add(parent);
            }
        }
        if (!emptied.isEmpty()) {
            removeEmptyParents(emptied);
        }
    }
}
