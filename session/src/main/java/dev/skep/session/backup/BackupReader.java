package dev.skep.session.backup;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.backup.Manifest.Sum;
import dev.skep.tables.Warehouse;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.journal.Ledger;
import dev.skep.tables.layout.TableFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/// Fills an empty warehouse from a backup, in one commit.
///
/// No restored table keeps a folder of the old warehouse, or the two would write to the same files.
final class BackupReader {
    private final SqlCatalog catalog;
    private final Warehouse warehouse;
    private final FileSystem files;
    private final StatementContext context;
    private final Location backup;
    private final Manifest manifest;
    private final Location newWarehouse;
    private final List<String> notes = new ArrayList<>();

    BackupReader(
            SqlCatalog catalog, Warehouse warehouse, StatementContext context, Path folder, Location newWarehouse) {
        this.catalog = catalog;
        this.warehouse = warehouse;
        this.files = warehouse.files();
        this.context = context;
        this.backup = Location.of(folder);
        this.manifest = Manifest.read(folder);
        this.newWarehouse = newWarehouse;
    }

    /// @param home `SKEP_HOME`
    Backups.Report restore(Path home) {
        checkEmpty();
        Map<Location, Location> originals = new LinkedHashMap<>();
        manifest.files().keySet().forEach(file -> originals.put(newPlace(file), file));
        checkFree(originals.keySet());
        Path scratch = home.resolve("staging").resolve("restore-" + UUID.randomUUID());
        // The backup itself may be read-only, and its metastore may need migrating.
        try (Commit commit = warehouse.begin(context);
                Ledger.Lock _ = warehouse.log().claimScratch(Location.of(scratch));
                SqlCatalog definitions = openCopy(scratch)) {
            definitions.atomically(() -> relocate(definitions));
            commit.addFiles(Lists.map(manifest.folders(), this::newPlace), originals.keySet(), (target, staged) -> {
                Location original = Objects.requireNonNull(originals.get(target));
                copy(
                        Manifest.copyOf(original, backup),
                        staged,
                        Objects.requireNonNull(manifest.files().get(original)));
            });
            commit.inCatalog(() -> {
                checkEmpty();
                catalog.replaceRowsWith(definitions);
            });
            commit.finish();
            return new Backups.Report(
                    manifest.time(), definitions.summaries(null).size(), originals.size(), manifest.bytes(), notes);
        }
    }

    private void checkEmpty() {
        if (!catalog.summaries(null).isEmpty()
                || !catalog.functionNames(Database.DEFAULT).isEmpty()
                || Lists.any(catalog.databaseNames(), name -> !name.equals(Database.DEFAULT))) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "The metastore " + catalog.location()
                            + " is not empty, and a restore would replace all that it holds",
                    "Nothing was changed. Set SKEP_HOME to a new folder, and if the metastore is shared, name a new database.");
        }
    }

    /// A file that lay among a table's restored ones would be read as its rows.
    private void checkFree(Set<Location> targets) {
        List<Location> taken = Lists.filter(
                Lists.map(manifest.roots(), this::newPlace),
                root -> !TableFiles.under(files, root).isEmpty());
        if (taken.isEmpty()) {
            taken = Lists.filter(targets, target -> !target.isRemote() && files.exists(target));
        }
        if (!taken.isEmpty()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    taken.getFirst() + " already holds data",
                    "Nothing was changed. Set SKEP_HOME or hive.metastore.warehouse.dir to a new folder.");
        }
    }

    private SqlCatalog openCopy(Path scratch) {
        files.makeFolders(Location.of(scratch));
        copy(backup.child(Manifest.METASTORE), Location.of(scratch).child(Manifest.METASTORE), manifest.metastore());
        return SqlCatalog.open(scratch.resolve(Manifest.METASTORE));
    }

    private void copy(Location from, Location to, Sum expected) {
        if (!(files.status(from) instanceof FileStatus file)) {
            throw damaged(from + " is missing");
        }
        try (OpenFile in = files.open(file);
                OutputStream out = files.create(to)) {
            if (!Sum.copying(in, out, context).equals(expected)) {
                throw damaged(from + " has changed since it was written");
            }
        } catch (IOException e) {
            throw FileErrors.of("copy", from + " to " + to, e);
        }
    }

    private static SkepException damaged(String how) {
        return new SkepException(ErrorCode.BAD_FILE, "The backup is damaged: " + how, "Nothing was restored.");
    }

    private void relocate(Catalog definitions) {
        for (String name : definitions.databaseNames()) {
            Database database = definitions.requireDatabase(name);
            definitions.alterDatabase(database.withLocations(
                    name.equals(Database.DEFAULT)
                            ? newWarehouse.toString()
                            : newPlace(Location.parse(database.location())).toString(),
                    database.managedLocation() instanceof String managed
                            ? newPlace(Location.parse(managed)).toString()
                            : null));
        }
        for (Table table : Snapshot.storedTables(definitions)) {
            List<Partition> partitions = table.isPartitioned() ? definitions.partitions(table) : List.of();
            definitions.putPartitions(
                    table,
                    Lists.map(
                            Lists.filter(
                                    partitions,
                                    each -> !relocated(each.storage()).equals(each.storage())),
                            each -> each.withStorage(relocated(each.storage()))));
            Storage storage = relocated(table.storage());
            definitions.alterTable(table.withStorage(storage));
            Location folder = Location.parse(table.location());
            if (Lists.any(
                    Lists.concat(List.of(table.location()), Lists.map(partitions, Partition::location)),
                    place -> !Location.parse(place).isWithin(manifest.roots()))) {
                notes.add("The external table " + table.qualifiedName()
                        + " reads files that are not in the backup, where they were: " + folder);
            } else if (!storage.equals(table.storage()) && !manifest.warehouse().contains(folder)) {
                notes.add(table.qualifiedName() + " lay in " + folder + ", and now lies in " + storage.location());
            }
        }
    }

    private Storage relocated(Storage storage) {
        Location old = Location.parse(storage.location());
        return old.isWithin(manifest.roots())
                ? storage.withLocation(newPlace(old).toString())
                : storage;
    }

    private Location newPlace(Location old) {
        if (manifest.warehouse().contains(old)) {
            return old.moved(manifest.warehouse(), newWarehouse);
        }
        // No table's or database's folder has such a name.
        return old.scheme().equals(Location.OWN) ? old : Manifest.under(newWarehouse.child("restored.files"), old);
    }
}
