package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
            new TableUpdate(workspace, transaction, table)
                    .apply(Map.of(), table.storage().format(), true);
        }
    }

    void truncatePartitions(List<List<String>> values) {
        empty(catalog.partitions(table, values));
    }

    private void empty(List<Partition> partitions) {
        Map<List<String>, TableUpdate.Arrivals> nothing = new LinkedHashMap<>();
        partitions.forEach(partition -> nothing.put(partition.values(), TableUpdate.Arrivals.NONE));
        new TableUpdate(workspace, transaction, table)
                .apply(nothing, table.storage().format(), true);
    }

    void dropTable(boolean purge) {
        if (table.ownsFiles()) {
            List<Location> folders = new ArrayList<>(List.of(Location.parse(table.location())));
            if (table.isPartitioned()) {
                catalog.partitions(table).forEach(partition -> folders.add(Location.parse(partition.location())));
            }
            remove(folders, purge);
        }
        transaction.inCatalog(() -> catalog.dropTable(table));
    }

    void dropPartitions(List<List<String>> values, boolean purge) {
        if (table.ownsFiles()) {
            List<Location> folders =
                    Lists.map(catalog.partitions(table, values), partition -> Location.parse(partition.location()));
            Location root = Location.parse(table.location());
            remove(Lists.filter(folders, folder -> !folder.contains(root)), purge);
            removeEmptyParents(folders);
        }
        transaction.inCatalog(() -> catalog.dropPartitions(table, values));
    }

    void moveFolder(Location from, Location to) {
        if (from.equals(to)) {
            return;
        }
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
            if (workspace.guard().objectionToRemoving(from, table) instanceof String objection) {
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
    private void remove(List<Location> folders, boolean purge) {
        Set<Location> all = new LinkedHashSet<>(folders);
        for (Location folder : all) {
            FileStatus found = !folder.isRoot() && folder.parent().isWithin(all) ? null : files.status(folder);
            if (found != null && workspace.guard().objectionToRemoving(folder, table) instanceof String objection) {
                workspace.context().tell("The files in " + folder + " were kept: " + objection + ".");
            } else if (found != null) {
                transaction.remove(List.of(found), purge || table.temporary() || table.flag(Parameters.AUTO_PURGE));
            }
        }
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
                transaction.remove(List.of(found), true);
                emptied.add(parent);
            }
        }
        if (!emptied.isEmpty()) {
            removeEmptyParents(emptied);
        }
    }
}
