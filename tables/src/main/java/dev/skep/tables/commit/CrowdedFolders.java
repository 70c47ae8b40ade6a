package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.TableFiles;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Spares a run of inserts the listing of a folder that has many files. Thread-safe.
///
/// What the last insert left there counts while the folder's time of change and the stored totals show that nobody has
/// come since. Neither tells of a file that another program changes in place, so it counts for a few seconds only.
final class CrowdedFolders {
    private static final int FEWEST_FILES = 64;
    private static final int MOST_FOLDERS = 32;
    private static final long KEPT_NANOS = Duration.ofSeconds(5).toNanos();

    /// What an insert needs to know of the files in a folder.
    ///
    /// @param isWorthKeeping whether they are many, on the machine's disk, and all directly in the folder
    /// @param listedAt as `System.nanoTime` has it
    record Contents(Location folder, FileNames names, FolderTotals totals, boolean isWorthKeeping, long listedAt) {
        static Contents listed(Location folder, List<FileStatus> entries, FolderTotals totals) {
            boolean crowded = entries.size() >= FEWEST_FILES
                    && !folder.isRemote()
                    && !Lists.any(entries, entry -> entry.folder() && !TableFiles.isHidden(entry.name()));
            return new Contents(folder, new FileNames(entries), totals, crowded, System.nanoTime());
        }

        Contents with(FolderTotals changed) {
            return new Contents(folder, names, changed, isWorthKeeping, listedAt);
        }
    }

    private record Kept(Contents contents, FileStatus version) {}

    private final SequencedMap<Location, Kept> recent = new LinkedHashMap<>();

    /// Call it once the new files are in the folder. If they are taken out again, its time of change tells.
    synchronized void keep(Contents contents, FileSystem files) {
        if (files.status(contents.folder) instanceof FileStatus version) {
            recent.putLast(contents.folder, new Kept(contents, version));
        }
        if (recent.size() > MOST_FOLDERS) {
            recent.pollFirstEntry();
        }
    }

    /// Null if the folder must be listed. Otherwise the result is the caller's alone.
    ///
    /// @param parameters those of its table or partition
    synchronized @Nullable Contents take(Location folder, Map<String, String> parameters, FileSystem files) {
        if (recent.remove(folder) instanceof Kept(Contents contents, FileStatus version)
                && System.nanoTime() - contents.listedAt < KEPT_NANOS
                && contents.totals.areStoredIn(parameters)
                && files.status(folder) instanceof FileStatus now
                && now.isSameVersion(version)) {
            contents.names.restart();
            return contents.with(contents.totals.withStoredRows(parameters));
        }
        return null;
    }
}
