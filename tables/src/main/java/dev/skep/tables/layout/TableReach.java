package dev.skep.tables.layout;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.ForeignFormats;
import dev.skep.metastore.Home;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import java.util.Map;

/// Refuses the tables whose rows this process would get wrong by reading their folders.
public final class TableReach {
    /// The folders in which table formats keep the log that says which files count.
    private static final Map<String, String> LOGS =
            Map.of("_delta_log", "a Delta Lake table", ".hoodie", "a Hudi table");

    private TableReach() {}

    /// Needs only the definition.
    public static void checkFormat(Table table) {
        ForeignFormats.of(table).ifPresent(kind -> {
            throw foreign(table.qualifiedName() + " is " + kind);
        });
        SparkTables.checkReadable(table);
    }

    /// To be passed before anything in the table's folder is looked for or changed.
    public static void checkFolder(Catalog catalog, FileTree files, Table table) {
        Location root = Location.parse(table.location());
        if (table.id() != 0
                && !root.isRemote()
                && catalog.foreignHome(table).orElse(null) instanceof Home home
                && !isHere(files, root)) {
            throw unreachable(table, root, home);
        }
    }

    /// To be passed before rows are read or written.
    public static void check(Catalog catalog, FileTree files, Table table) {
        checkFormat(table);
        checkFolder(catalog, files, table);
        Location root = Location.parse(table.location());
        if (table.storage().format().serde().endsWith(".ParquetHiveSerDe")) {
            LOGS.forEach((log, kind) -> {
                if (files.exists(root.child(log))) {
                    throw foreign("The folder of " + table.qualifiedName() + ", " + root + ", holds " + kind);
                }
            });
        }
    }

    /// A partition may lie on another disk than its table.
    public static void checkPartitions(Catalog catalog, FileTree files, FileSet listed) {
        Table table = listed.table();
        if (table.isPartitioned() && catalog.foreignHome(table).orElse(null) instanceof Home home) {
            String inside = table.location() + "/";
            for (FileSet.Folder folder : listed.folders()) {
                if (!folder.storage().location().startsWith(inside)) {
                    Location place = Location.parse(folder.storage().location());
                    if (!place.isRemote() && !isHere(files, place)) {
                        throw unreachable(table, place, home);
                    }
                }
            }
        }
    }

    /// Another home's `skep:` is never this one's. Its disk may be, if the folder is to be seen.
    private static boolean isHere(FileTree files, Location folder) {
        return !folder.scheme().equals(Location.OWN) && files.exists(folder);
    }

    private static SkepException unreachable(Table table, Location folder, Home home) {
        String where = folder.scheme().equals(Location.OWN)
                ? "which is in the file system of another SKEP_HOME"
                        + (home.path().isEmpty() ? "" : " (" + home.path() + ")")
                : "which this host's disk does not have";
        return new SkepException(
                ErrorCode.FILE_SYSTEM,
                "The files of " + table.qualifiedName() + " are in " + folder + ", " + where
                        + ". All who share a metastore need a file system that they all reach: set fs.defaultFS to one",
                "It may be hdfs://, s3a://, or file:/// with the warehouse on a shared disk. Move the files there, and ALTER TABLE ... SET LOCATION.");
    }

    private static SkepException foreign(String what) {
        return new SkepException(
                ErrorCode.NOT_SUPPORTED,
                what + ", which Skep does not support",
                "Use a program that knows this format, or have one copy the rows to a plain table.");
    }
}
