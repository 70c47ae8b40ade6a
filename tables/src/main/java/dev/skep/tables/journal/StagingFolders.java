package dev.skep.tables.journal;

import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/// Hands out hidden folders for files that are not committed yet. Each is on record and under a lock, so that one
/// whose writer has died can be found and deleted.
public final class StagingFolders {
    private static final String SUFFIX = ".staging";
    private static final String PREFIX = ".skep-staging-";
    private static final long FIRST_LOCK = 1024;

    private final Path records;
    private final FileSystem files;
    private final LockFile locks;

    StagingFolders(Path records, FileSystem files, LockFile locks) {
        this.records = records;
        this.files = files;
        this.locks = locks;
    }

    /// A new, empty folder on the volume of `destination`, which need not exist.
    public Staging create(Location destination) {
        long id = ThreadLocalRandom.current().nextLong(FIRST_LOCK, Long.MAX_VALUE / 2);
        Location work = files.workFolder(destination);
        Location parent =
                files.sameVolume(destination, work) ? work.child("staging") : files.nearestExisting(destination);
        Staging staging =
                new Staging(parent.child(PREFIX + id), records.resolve(id + SUFFIX), locks.lock(id, () -> {}));
        try {
            staging.start();
            return staging;
        } catch (SkepException e) {
            staging.abandon();
            throw e;
        }
    }

    void removeAbandoned() {
        FileErrors.tryEach(List.of(Objects.requireNonNullElse(records.toFile().list(), new String[0])), name -> {
            String id = name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : null;
            if (id != null && locks.tryLock(Long.parseLong(id)) instanceof FileLock lock) {
                try {

                    remove(records.resolve(name), PREFIX + id);
                } finally {
                    locks.unlock(lock);
                }
            }
        });
    }

    private void remove(Path record, String folderName) {
        try {
            // A record that a crash cut short names some other folder, and none was made for it.
            String folder = new String(Files.readAllBytes(record), StandardCharsets.UTF_8);
            if (folder.endsWith("/" + folderName)) {
                files.delete(Location.parse(folder));
            }
            Files.deleteIfExists(record);
        } catch (NoSuchFileException _) {
            // Its writer finished after all.
        } catch (IOException e) {
            throw FileErrors.of("delete", record, e);
        }
    }

    /// One staging folder.
    public final class Staging {
        private final Location folder;
        private final Path record;
        private final FileLock lock;

        private Staging(Location folder, Path record, FileLock lock) {
            this.folder = folder;
            this.record = record;
            this.lock = lock;
        }

        private void start() {
            try {
                Files.writeString(record, folder.toString());
            } catch (IOException e) {
                throw FileErrors.of("write", record, e);
            }
            files.makeFolders(folder);
        }

        public Location folder() {
            return folder;
        }

        /// Leaves the folder to [CommitLog#tidy].
        public void abandon() {
            locks.unlock(lock);
        }
    }
}
