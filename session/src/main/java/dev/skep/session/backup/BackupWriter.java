package dev.skep.session.backup;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.backup.Manifest.Sum;
import dev.skep.tables.Warehouse;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.journal.CommitLog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// Copies a [Snapshot] into a folder. Its files are followed into the trash if statements replace them meanwhile.
final class BackupWriter {
    private final SqlCatalog catalog;
    private final CommitLog log;
    private final FileSystem files;
    private final StatementContext context;
    private final Path folder;
    private final Location backup;

    BackupWriter(SqlCatalog catalog, Warehouse warehouse, StatementContext context, Path folder) {
        this.catalog = catalog;
        this.log = warehouse.log();
        this.files = warehouse.files();
        this.context = context;
        this.folder = folder;
        this.backup = Location.of(folder);
    }

    Backups.Report write(Location warehouse, boolean withExternal) {
        boolean existed = prepareFolder();
        Snapshot snapshot = new Snapshot(catalog, files, warehouse, withExternal, context);
        try {
            return log.trash().whileKeepingAll(context, () -> fill(snapshot, warehouse));
        } catch (RuntimeException e) {
            files.list(
                            backup,
                            name -> name.equals("files")
                                    || name.equals(Manifest.NAME)
                                    || name.startsWith(Manifest.METASTORE))
                    .forEach(entry -> files.delete(entry.location()));
            if (!existed) {
                files.deleteIfEmpty(backup);
            }
            throw e;
        }
    }

    /// Returns whether it was there already.
    private boolean prepareFolder() {
        FileStatus found = files.status(backup);
        if (found != null && (!found.folder() || !files.list(backup).isEmpty())) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM, folder + " is not an empty folder", "Give each backup a new folder.");
        }
        if (files.canonical(new Location(Location.OWN, "", "/")).contains(files.canonical(backup))) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    folder + " lies in the file system that is to be backed up",
                    "Name a folder outside SKEP_HOME.");
        }
        files.makeFolders(backup);
        // It will hold every table, and the hashes of passwords.
        files.setMode(backup, 0700);
        return found != null;
    }

    private Backups.Report fill(Snapshot snapshot, Location warehouse) {
        long listedAt = System.currentTimeMillis();
        Instant time;
        int tables;
        try (SqlCatalog copy = SqlCatalog.open(folder.resolve(Manifest.METASTORE))) {
            time = log.pause(context, snapshot::listEarly, changed -> {
                copy.replaceRowsWith(catalog);
                snapshot.complete(copy, changed);
                return Instant.now();
            });
            copy.forgetHomes();
            tables = copy.summaries(null).size();
        }
        files.delete(backup.child(Manifest.METASTORE + ".lock"));
        List<FileStatus> entries = Lists.concat(snapshot.ofTables.values(), snapshot.loose);
        Set<Location> folders =
                new LinkedHashSet<>(Lists.map(Lists.filter(entries, FileStatus::folder), FileStatus::location));
        List<FileStatus> originals = Lists.filter(entries, entry -> !entry.folder());
        Set<Location> written = makeFoldersFor(originals);
        List<Optional<Sum>> sums =
                Requests.map(originals, file -> copy(file, listedAt, snapshot.ofTables.containsKey(file.location())));
        Map<Location, Sum> copied = new LinkedHashMap<>();
        for (int i = 0; i < sums.size(); i++) {
            Location original = originals.get(i).location();
            sums.get(i)
                    .ifPresentOrElse(
                            sum -> copied.put(original, sum),
                            () -> snapshot.gaps.add(
                                    original + ", which is in no table, was deleted before it could be copied."));
            written.add(Manifest.copyOf(original, backup));
        }
        written.add(backup.child(Manifest.METASTORE));
        files.sync(written);
        Manifest manifest = new Manifest(time, warehouse, metastoreSum(), snapshot.roots, folders, copied);
        files.replace(backup.child(Manifest.NAME), manifest::write);
        files.sync(List.of(backup, backup.parent()));
        return new Backups.Report(time, tables, copied.size(), manifest.bytes(), snapshot.gaps);
    }

    /// Returns all the folders on the way to the copies.
    private Set<Location> makeFoldersFor(List<FileStatus> originals) {
        Set<Location> made = new HashSet<>(List.of(backup));
        for (FileStatus file : originals) {
            Location parent = Manifest.copyOf(file.location(), backup).parent();
            if (!made.contains(parent)) {
                files.makeFolders(parent);
            }
            while (made.add(parent)) {
                parent = parent.parent();
            }
        }
        return made;
    }

    private Optional<Sum> copy(FileStatus file, long listedAt, boolean required) {
        Location copy = Manifest.copyOf(file.location(), backup);
        try (OpenFile in = log.trash().find(file, listedAt)) {
            if (in == null && required) {
                throw new SkepException(
                        ErrorCode.FILE_SYSTEM,
                        file.location() + " was deleted or replaced before it could be copied",
                        "No backup was made. Run it again, while nothing but Skep's statements changes the tables.");
            }
            if (in == null) {
                return Optional.empty();
            }
            try (OutputStream out = files.create(copy)) {
                return Optional.of(Sum.copying(in, out, context));
            }
        } catch (IOException e) {
            throw FileErrors.of("copy", file.location() + " to " + copy, e);
        }
    }

    private Sum metastoreSum() {
        try (OpenFile in = files.open(Objects.requireNonNull(files.status(backup.child(Manifest.METASTORE))))) {
            return Sum.copying(in, OutputStream.nullOutputStream(), context);
        } catch (IOException e) {
            throw FileErrors.of("read", backup.child(Manifest.METASTORE), e);
        }
    }
}
