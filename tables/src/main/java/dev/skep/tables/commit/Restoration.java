package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Origin;
import dev.skep.tables.journal.Step;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.journal.Trash;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.trash.TrashEntry;
import dev.skep.tables.trash.Trashed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Brings back what one entry of the trash has: `UNDROP TABLE` and `RESTORE TABLE`.
final class Restoration {
    private final Workspace workspace;
    private final Transaction transaction;
    private final FileSystem files;
    private final Catalog catalog;
    private final Trashed trashed;
    private final Table old;
    private final Function<Location, @Nullable FileStatus> finder;

    /// Then the statement's own files can be known only by their names.
    private final boolean isCopy;

    Restoration(Workspace workspace, Transaction transaction, Trash trash, Trashed trashed) {
        this.workspace = workspace;
        this.transaction = transaction;
        this.files = workspace.files();
        this.catalog = workspace.catalog();
        this.trashed = trashed;
        this.old = Objects.requireNonNull(trashed.entry().table());
        this.finder = trash.finder(trashed.item().time());
        this.isCopy = trash.isCopy(trashed.item());
    }

    void undrop() {
        if (!old.isView()) {
            checkNotInAnotherHome(Location.parse(old.location()));
        }
        for (TrashEntry.Folder folder : trashed.entry().folders()) {
            String objection = TableFiles.under(files, folder.location()).isEmpty()
                    ? workspace.guard().objectionToRemoving(folder.location(), old.withTemporary(true))
                    : "it holds other files now";
            if (objection != null) {
                throw refusal(
                        "The files of " + old.qualifiedName() + " cannot go back to " + folder.location() + ": "
                                + objection,
                        "Nothing was changed. Move those away first.");
            }
            bringBack(inTrash(folder), folder.location(), List.of());
        }
        transaction.reclaim(trashed.item(), trashed.entry().bytes());
        transaction.inCatalog(() -> catalog.putPartitions(
                catalog.createTable(Trashed.revived(old)), trashed.entry().partitions()));
    }

    /// Makes `table` as if the statement had never run: what it wrote goes, and what was added since stays.
    void restore(Table table) {
        if (table.flag(Parameters.TRANSACTIONAL) != old.flag(Parameters.TRANSACTIONAL)
                || !Lists.map(table.partitionKeys(), TableColumn::name)
                        .equals(Lists.map(old.partitionKeys(), TableColumn::name))) {
            throw refusal(
                    "The old files of " + table.qualifiedName()
                            + " no longer fit it: it has become transactional, or has other partition columns",
                    "Nothing was changed. SHOW TRASH says where they are; LOAD DATA can put them in another table.");
        }
        Map<List<String>, Partition> before = byValues(trashed.entry().partitions());
        Set<List<String>> affected = new LinkedHashSet<>(before.keySet());
        trashed.entry().folders().forEach(folder -> affected.add(folder.values()));
        Map<List<String>, Partition> present =
                byValues(table.isPartitioned() ? catalog.partitions(table, affected) : List.of());
        Map<Location, Location> targets = new HashMap<>();
        Discards discards = new Discards(workspace, transaction, false);
        long lastOldWrite = table.flag(Parameters.TRANSACTIONAL) ? lastOldWrite() : 0;
        workspace.acid().passWriteId(table, lastOldWrite);
        for (TrashEntry.Folder folder : trashed.entry().folders()) {
            Storage now =
                    present.get(folder.values()) instanceof Partition partition ? partition.storage() : table.storage();
            Storage then = before.get(folder.values()) instanceof Partition partition ? partition.storage() : now;
            Location target = table.isPartitioned() && !present.containsKey(folder.values())
                    ? renamed(folder.location(), table)
                    : Location.parse(now.location());
            targets.put(folder.location(), target);
            List<FileStatus> leaving = leaving(
                    table,
                    folder,
                    target,
                    later -> now.format().equals(then.format())
                            && (!table.flag(Parameters.TRANSACTIONAL) || onlyAddsRows(later, lastOldWrite)));
            discards.contents(folder.values(), target, leaving);
            bringBack(inTrash(folder), target, leaving);
        }
        discards.label(TrashEntry.Cause.RESTORE, table, List.of());
        transaction.reclaim(trashed.item(), trashed.entry().bytes());
        transaction.flush();
        if (table.isPartitioned()) {
            restorePartitions(table, affected, before, present, targets);
        } else {
            FolderTotals totals = totals(table, table.storage(), old.parameters());
            transaction.inCatalog(() -> {
                Table current = workspace.current(table);
                catalog.alterTable(current.withParameters(totals.applyTo(current.parameters())));
            });
        }
    }

    private void restorePartitions(
            Table table,
            Set<List<String>> affected,
            Map<List<String>, Partition> before,
            Map<List<String>, Partition> present,
            Map<Location, Location> targets) {
        List<Partition> restored = new ArrayList<>();
        List<List<String>> unmade = new ArrayList<>();
        for (List<String> values : affected) {
            Partition now = present.get(values);
            Partition then = before.get(values);
            Partition partition = then == null
                    ? now
                    : then.withStorage(
                            then.storage().withLocation(now == null ? placeOf(then, targets) : now.location()));
            if (partition == null) {
                continue;
            }
            if (table.isView()) {
                restored.add(partition);
                continue;
            }
            FolderTotals totals = totals(table, partition.storage(), partition.parameters());
            if (then == null && totals.files() == 0) {
                unmade.add(values);
                removeIfEmpty(Location.parse(partition.location()));
            } else {
                restored.add(partition.withParameters(totals.applyTo(partition.parameters())));
            }
        }
        transaction.inCatalog(() -> {
            catalog.putPartitions(table, restored);
            catalog.dropPartitions(table, unmade);
        });
    }

    /// A dropped partition may have lain inside another, or have left its files where they were.
    private static String placeOf(Partition dropped, Map<Location, Location> targets) {
        if (!targets.isEmpty()) {
            Location folder = Location.parse(dropped.location());
            for (Location above = folder; !above.isRoot(); above = above.parent()) {
                if (targets.get(above) instanceof Location target) {
                    return folder.moved(above, target).toString();
                }
            }
        }
        return dropped.location();
    }

    private void removeIfEmpty(Location folder) {
        if (files.status(folder) instanceof FileStatus found
                && files.list(folder).isEmpty()) {
            transaction.remove(List.of(found), true);
        }
    }

    /// What must leave `target`: the statement's own files, and any later ones that cannot lie beside the old.
    private List<FileStatus> leaving(
            Table table, TrashEntry.Folder folder, Location target, Predicate<FileStatus> fitsOldFiles) {
        List<FileStatus> contents = workspace.contents(target);
        // A checksum would be held against the old file that takes its file's name.
        Predicate<FileStatus> isLater = entry -> !TableFiles.isHidden(entry.name())
                && !(folder.written().get(entry.name()) instanceof Long id
                        && (isCopy || id == Step.Move.identity(entry)));
        List<FileStatus> later = Lists.filter(contents, isLater);
        if (Lists.all(later, fitsOldFiles)) {
            if (!later.isEmpty()) {
                workspace.context().tell("The rows that were added to " + target + " since then stay.");
            }
            return Lists.filter(contents, isLater.negate());
        }
        workspace.guard().checkEmptying(target, table);
        workspace
                .context()
                .tell("What was written to " + target
                        + " since then cannot be joined with the old rows. It is in the trash now.");
        return contents;
    }

    /// In a transactional table a later base hides all older rows, and a later update would bring back a row that goes.
    private static boolean onlyAddsRows(FileStatus later, long lastOldWrite) {
        return AcidFolder.of(later) instanceof AcidFolder folder
                && folder.kind() == AcidFolder.Kind.DELTA
                && folder.first() > lastOldWrite;
    }

    private long lastOldWrite() {
        long last = 0;
        for (TrashEntry.Folder folder : trashed.entry().folders()) {
            if (inTrash(folder) instanceof FileStatus kept && kept.folder()) {
                last = Math.max(last, AcidFolder.highestWriteId(files.list(kept.location())));
            }
        }
        return last;
    }

    /// Old files keep their names, by which older entries know them. Later ones make way, and folders are joined.
    private void bringBack(@Nullable FileStatus kept, Location target, List<FileStatus> leaving) {
        if (kept == null) {
            return;
        }
        if (!kept.folder() || !files.exists(target)) {
            transaction.move(kept, target);
            return;
        }
        Map<String, FileStatus> staying = new HashMap<>();
        files.list(target).forEach(entry -> staying.put(entry.name(), entry));
        leaving.forEach(entry -> staying.remove(entry.name()));
        List<FileStatus> returning = files.list(kept.location());
        FileNames names = new FileNames(Lists.concat(staying.values(), returning));
        for (FileStatus entry : returning) {
            FileStatus inTheWay = staying.get(entry.name());
            if (inTheWay != null && inTheWay.folder() && entry.folder()) {
                bringBack(entry, inTheWay.location(), List.of());
                continue;
            }
            if (inTheWay != null) {
                transaction.move(inTheWay, target.child(names.forLoaded(entry.name())));
            }
            transaction.move(entry, target.child(entry.name()));
        }
    }

    private void checkNotInAnotherHome(Location folder) {
        if (trashed.item().stranger() instanceof Origin stranger
                && folder.scheme().equals(Location.OWN)) {
            throw refusal(
                    "The old files of " + old.qualifiedName() + " are under " + stranger.describe(),
                    "Run the statement there, or share tables through fs.defaultFS.");
        }
    }

    /// The folder that has all that `folder` held, or null if it held nothing.
    private @Nullable FileStatus inTrash(TrashEntry.Folder folder) {
        checkNotInAnotherHome(folder.location());
        if (folder.place() == null) {
            return null;
        }
        FileStatus found = finder.apply(folder.place());
        if (found == null || Transaction.weigh(files, found) != folder.bytes()) {
            throw refusal(
                    "The old files of " + old.qualifiedName() + " are no longer all in " + folder.place(),
                    "Nothing was changed. They have been deleted or changed, or are on the disk of another host.");
        }
        return found;
    }

    /// Where a folder of the old table lies now that the table may have been renamed.
    private Location renamed(Location folder, Table table) {
        Location root = Location.parse(old.location());
        return root.contains(folder) ? folder.moved(root, Location.parse(table.location())) : folder;
    }

    private FolderTotals totals(Table table, Storage storage, Map<String, String> oldParameters) {
        return FolderTotals.found(workspace.dataFiles(table, Location.parse(storage.location())), oldParameters);
    }

    private static Map<List<String>, Partition> byValues(List<Partition> partitions) {
        Map<List<String>, Partition> map = new LinkedHashMap<>();
        partitions.forEach(partition -> map.put(partition.values(), partition));
        return map;
    }

    private static SkepException refusal(String problem, String hint) {
        return new SkepException(ErrorCode.FILE_SYSTEM, problem, hint);
    }
}
