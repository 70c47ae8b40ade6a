package dev.skep.tables.acid;

import dev.skep.core.Lists;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.TableFiles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Lists transactional folders. Thread-safe.
///
/// A table can have hundreds of deltas, whose files of events never change. So their listings are used again for a
/// few seconds, as long as the delta's own time of change shows that no file has come or gone.
public final class AcidListings {
    private static final long KEPT_MILLIS = 5000;

    private volatile Listings recent = new Listings(0, new ConcurrentHashMap<>());

    private record Listings(long since, Map<FileStatus, List<FileStatus>> byFolder) {}

    public AcidLayout layout(FileTree files, Location folder, ValidWriteIds valid) {
        long now = System.currentTimeMillis();
        if (Math.abs(now - recent.since) > KEPT_MILLIS) {
            recent = new Listings(now, new ConcurrentHashMap<>());
        }
        Map<FileStatus, List<FileStatus>> known = recent.byFolder;
        return AcidLayout.of(files, folder, valid, entry -> {
            List<FileStatus> found = known.get(entry);
            if (found == null) {
                found = TableFiles.plainFiles(files, files.list(entry.location(), name -> !TableFiles.isHidden(name)));
                if (!entry.location().isRemote()
                        && ColumnCache.hasSettled(entry, now)
                        && Lists.all(found, file -> isFinal(file, now))) {
                    known.put(entry, found);
                }
            }
            return found;
        });
    }

    private static boolean isFinal(FileStatus file, long now) {
        return BucketCodes.isFileName(file.name()) && file.length() > 0 && ColumnCache.hasSettled(file, now);
    }
}
