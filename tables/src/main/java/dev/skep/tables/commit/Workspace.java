package dev.skep.tables.commit;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.StagingFolders;
import dev.skep.tables.layout.TableFiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the changes of one commit work with.
final class Workspace {
    private final FileSystem files;
    private final Catalog catalog;
    private final StatementContext context;
    private final StagingFolders stagingFolders;
    private final List<StagingFolders.Staging> staged = new ArrayList<>();
    private final FolderGuard guard;
    private final AcidWrites acid;
    private final FolderMemory memory;
    private @Nullable Shared lastShared;
    private int sharers;

    /// A staging folder, and the destination for which it was made.
    private record Shared(Location destination, Location folder) {}

    Workspace(
            FileSystem files,
            Catalog catalog,
            StatementContext context,
            StagingFolders stagingFolders,
            AcidWrites acid,
            FolderMemory memory) {
        this.acid = acid;
        this.memory = memory;
        this.files = files;
        this.catalog = catalog;
        this.context = context;
        this.stagingFolders = stagingFolders;
        this.guard = newGuard();
    }

    /// A guard reads the claims to folders once, so the commit's own is asked only under the locks.
    FolderGuard newGuard() {
        return new FolderGuard(files, catalog, memory.claims(), context.environment());
    }

    CrowdedFolders crowdedFolders() {
        return memory.crowded();
    }

    FolderGuard guard() {
        return guard;
    }

    AcidWrites acid() {
        return acid;
    }

    /// The files that count in the totals of a table or partition.
    List<FileStatus> dataFiles(Table table, Location folder) {
        return Acidity.of(table) == Acidity.NONE
                ? TableFiles.under(files, folder)
                : acid.layout(table, folder).files();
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

    /// A free name in a staging folder on the volume of `destination`. Calls share that folder where they can, since a
    /// commit may make thousands.
    Location stageWithOthers(Location destination) {
        if (lastShared == null
                || !lastShared.destination.sharesStoreWith(destination)
                || !files.sameVolume(lastShared.folder, destination)) {
            lastShared = new Shared(destination, stage(destination));
        }
        return lastShared.folder.child(Integer.toString(sharers++));
    }

    /// Makes all that is staged durable. It can take long, so it comes before the locks.
    void syncStaged() {
        List<Location> entries = new ArrayList<>();
        staged.forEach(staging -> collect(staging.folder(), entries));
        files.sync(entries);
    }

    private void collect(Location folder, List<Location> entries) {
        for (FileStatus entry : files.list(folder)) {
            entries.add(entry.location());
            if (entry.folder()) {
                collect(entry.location(), entries);
            }
        }
    }

    /// A folder whose lock was lost may have been swept in part.
    void confirmStaging() {
        staged.forEach(staging -> staging.lock().confirm());
    }

    void abandonStaging() {
        staged.forEach(staging -> staging.lock().close());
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
        if (current == null
                || !current.location().equals(table.location())
                || Acidity.of(current) != Acidity.of(table)) {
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

    /// What must go for `folder` to hold no data. Hadoop would hold an old checksum against a new file of that name.
    List<FileStatus> contents(Location folder) {
        return files.list(
                folder, name -> !TableFiles.isHidden(name) || (name.startsWith(".") && name.endsWith(".crc")));
    }
}
