package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.write.StagedFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Picks the names of a folder's new files, as Hive does.
final class FileNames {
    private final Set<String> taken;
    /// By name, the number of its last copy, so that thousands of one name do not each count up from 1.
    private final Map<String, Integer> lastCopies = new HashMap<>();

    private int nextNumber;

    FileNames(Collection<FileStatus> existing) {
        this.taken = new HashSet<>(Lists.map(existing, FileStatus::name));
    }

    /// Starts on the files of another statement.
    void restart() {
        nextNumber = 0;
    }

    /// `000000_0`, numbered for its bucket or else for its place among the statement's files.
    String forWritten(StagedFile file) {
        String number = Integer.toString(file.bucket() < 0 ? nextNumber++ : file.bucket());
        return free("0".repeat(Math.max(0, 6 - number.length())) + number + "_0", file.extension());
    }

    /// `bucket_00000`. A writer that ran short of memory has more files for a bucket, which get `_1`, `_2`.
    String forEvents(int bucket) {
        String name = BucketCodes.fileName(bucket);
        for (int more = 1; !taken.add(name); more++) {
            name = BucketCodes.fileName(bucket) + "_" + more;
        }
        return name;
    }

    /// The rows of a file that is loaded as it is take their ids from its name, which Hive wants to be `000000_0`.
    String forNumbering(String name, boolean bucketed) {
        return forWritten(new StagedFile(name, "", List.of(), "", bucketed ? BucketCodes.bucketOfFile(name) : 0, 0));
    }

    String forLoaded(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? free(name, "") : free(name.substring(0, dot), name.substring(dot));
    }

    private String free(String stem, String extension) {
        String wanted = stem + extension;
        String name = wanted;
        while (!taken.add(name)) {
            name = stem + "_copy_" + lastCopies.merge(wanted, 1, Integer::sum) + extension;
        }
        return name;
    }
}
