package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Keeps a commit from taking files that are not the statement's to take.
final class FolderGuard {
    private final FileSystem files;
    private final Catalog catalog;
    private final String user;
    private final Set<String> droppedTables = new HashSet<>();
    private final List<Location> vitalFolders = new ArrayList<>();
    private @Nullable NavigableMap<String, List<String>> tablesByFolder;

    FolderGuard(FileSystem files, Catalog catalog, String user) {
        this.files = files;
        this.catalog = catalog;
        this.user = user;
    }

    /// A table that goes in this commit has no claim to any files.
    void noteDropped(Table table) {
        if (!table.temporary()) {
            droppedTables.add(table.qualifiedName());
        }
    }

    /// Why `folder` must not go with the table that is dropped or renamed, or null if it may.
    @Nullable
    String objectionToRemoving(Location folder, Table owner) {
        List<String> sharing = Lists.filter(
                tablesByFolder().getOrDefault(folder.usualSpelling().toString(), List.of()),
                name -> !droppedTables.contains(name) && (owner.temporary() || !name.equals(owner.qualifiedName())));
        return sharing.isEmpty() ? objectionToEmptying(folder) : "it is also the folder of " + sharing.getFirst();
    }

    /// Refuses to overwrite or truncate a folder that holds more than one table's files. Tables with the very same
    /// folder are ways of reading the same rows, so that is allowed.
    void checkEmptying(Location folder) {
        if (objectionToEmptying(folder) instanceof String objection) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Refusing to remove the contents of " + folder + ": " + objection,
                    "Nothing was changed. Give each table or export a folder of its own.");
        }
    }

    private @Nullable String objectionToEmptying(Location folder) {
        if (isVital(folder)) {
            return folder.isRemote() && folder.isRoot()
                    ? "it is the root of its store"
                    : "it holds the warehouse or a home folder";
        }
        // '0' is the character after '/'.
        for (List<String> inside : tablesByFolder()
                .subMap(folder.usualSpelling() + "/", folder.usualSpelling() + "0")
                .values()) {
            for (String name : inside) {
                if (!droppedTables.contains(name)) {
                    return "the table " + name + " lies inside it";
                }
            }
        }
        return null;
    }

    /// Whether `folder` is or holds a home folder, the warehouse or Skep's own files.
    boolean isVital(Location folder) {
        if (folder.isObjectStore() ? folder.isRoot() : folder.isRemote() && isVitalOnCluster(folder)) {
            return true;
        }
        if (vitalFolders.isEmpty()) {
            Location own = new Location(Location.OWN, "", "/");
            List<Location> vital = new ArrayList<>(List.of(
                    Locations.home(own, user),
                    own.child("tmp"),
                    Locations.resolveLocal(System.getProperty("user.home"))));
            catalog.database(Database.DEFAULT).ifPresent(database -> vital.add(Location.parse(database.location())));
            vitalFolders.addAll(Lists.map(vital, files::canonical));
        }
        return Lists.any(vitalFolders, files.canonical(folder)::contains);
    }

    private boolean isVitalOnCluster(Location folder) {
        return folder.contains(Locations.home(folder, user)) || folder.contains(folder.resolve("/tmp"));
    }

    private static String usualSpelling(String folder) {
        return Location.hasScheme(folder)
                ? Location.parse(folder).usualSpelling().toString()
                : folder;
    }

    private NavigableMap<String, List<String>> tablesByFolder() {
        if (tablesByFolder == null) {
            NavigableMap<String, List<String>> found = new TreeMap<>();
            catalog.tableLocations()
                    .forEach((name, folder) -> found.computeIfAbsent(usualSpelling(folder), _ -> new ArrayList<>())
                            .add(name));
            tablesByFolder = found;
        }
        return tablesByFolder;
    }
}
