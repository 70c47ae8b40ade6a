package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.journal.StagingFolders;
import dev.skep.tables.layout.TableFiles;
import java.util.ArrayList;
import java.util.List;

/// What the changes of one commit work with.
final class Workspace {
    private final FileSystem files;
    private final Catalog catalog;
    private final StatementContext context;
    private final StagingFolders stagingFolders;
    private final List<StagingFolders.Staging> staged = new ArrayList<>();
    private final List<Location> vitalFolders = new ArrayList<>();

    Workspace(FileSystem files, Catalog catalog, StatementContext context, StagingFolders stagingFolders) {
        this.files = files;
        this.catalog = catalog;
        this.context = context;
        this.stagingFolders = stagingFolders;
    }

    FileSystem files() {
        return files;
    }

    Catalog catalog() {
        return catalog;
    }

    StatementContext context() {
        return context;
    }

    /// A new staging folder on the volume of `destination`.
    Location stage(Location destination) {
        staged.add(stagingFolders.create(destination));
        return staged.getLast().folder();
    }

    void abandonStaging() {
        staged.forEach(StagingFolders.Staging::abandon);
        staged.clear();
    }

    /// A file that this commit has staged.
    FileStatus stagedFile(Location location) {
        FileStatus file = files.status(location);
        if (file == null) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "The staged file " + location + " has been deleted");
        }
        return file;
    }

    /// The present state of a table that the statement looked up earlier. One that is yet to be created is as given.
    Table current(Table table) {
        Table current = table.id() == 0 ? table : catalog.reload(table).orElse(null);
        if (current == null || !current.location().equals(table.location())) {
            throw changedMeanwhile(table);
        }
        return current;
    }

    static SkepException changedMeanwhile(Table table) {
        return new SkepException(
                ErrorCode.METASTORE,
                "Table " + table.qualifiedName() + " was dropped or altered while the statement was running",
                "Nothing was changed. Run the statement again.");
    }

    /// Whether `folder` is or holds a home folder, the warehouse or Skep's own files.
    boolean isVital(Location folder) {
        if (vitalFolders.isEmpty()) {
            Location own = new Location(Location.OWN, "", "/");
            List<Location> vital = new ArrayList<>(List.of(
                    Locations.home(own, context.environment().user()),
                    own.child("tmp"),
                    Locations.resolveLocal(System.getProperty("user.home"))));
            catalog.database(Database.DEFAULT).ifPresent(database -> vital.add(Location.parse(database.location())));
            vitalFolders.addAll(Lists.map(vital, files::canonical));
        }
        Location canonical = files.canonical(folder);
        return vitalFolders.stream().anyMatch(canonical::contains);
    }

    /// Refuses to empty or move a folder that cannot be meant as just one table's.
    void checkExpendable(Location folder) {
        if (isVital(folder)) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Refusing to remove the contents of " + folder + ": it holds the warehouse or a home folder",
                    "Nothing was changed. Use a folder of its own.");
        }
    }

    /// What must go for `folder` to hold no data. Hadoop would hold an old checksum against a new file of that name.
    List<FileStatus> contents(Location folder) {
        return files.list(
                folder, name -> !TableFiles.isHidden(name) || (name.startsWith(".") && name.endsWith(".crc")));
    }
}
