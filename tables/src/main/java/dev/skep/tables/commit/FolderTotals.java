package dev.skep.tables.commit;

import dev.skep.metastore.Parameters;
import dev.skep.tables.fs.FileStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The `numFiles`, `totalSize` and `numRows` of a table or partition, which are true or absent.
///
/// @param rows [#UNKNOWN] unless every file's rows were counted when it was written
record FolderTotals(long files, long bytes, long rows) {
    static final long UNKNOWN = -1;
    static final FolderTotals EMPTY = new FolderTotals(0, 0, 0);

    private static final List<String> OUTDATED =
            List.of(Parameters.NUM_ROWS, "rawDataSize", Parameters.ACCURATE, Parameters.COLUMN_STATISTICS);

    static FolderTotals of(List<FileStatus> files, long rows) {
        long bytes = 0;
        for (FileStatus file : files) {
            bytes += file.length();
        }
        return new FolderTotals(files.size(), bytes, bytes == 0 ? 0 : rows);
    }

    /// The totals of files that are already there. A stored row count holds only if it was stored for these files.
    static FolderTotals found(List<FileStatus> files, Map<String, String> parameters) {
        return of(files, UNKNOWN).withStoredRows(parameters);
    }

    boolean areStoredIn(Map<String, String> parameters) {
        return Long.toString(files).equals(parameters.get(Parameters.NUM_FILES))
                && Long.toString(bytes).equals(parameters.get(Parameters.TOTAL_SIZE));
    }

    FolderTotals withStoredRows(Map<String, String> parameters) {
        String stored = parameters.getOrDefault(Parameters.NUM_ROWS, "");
        boolean number =
                !stored.isEmpty() && stored.length() < 19 && stored.chars().allMatch(c -> c >= '0' && c <= '9');
        return new FolderTotals(
                files, bytes, bytes == 0 ? 0 : number && areStoredIn(parameters) ? Long.parseLong(stored) : UNKNOWN);
    }

    FolderTotals plus(FolderTotals other) {
        return new FolderTotals(
                files + other.files,
                bytes + other.bytes,
                rows == UNKNOWN || other.rows == UNKNOWN ? UNKNOWN : rows + other.rows);
    }

    Map<String, String> applyTo(Map<String, String> parameters) {
        Map<String, String> changed = new TreeMap<>(Parameters.without(parameters, OUTDATED));
        changed.put(Parameters.NUM_FILES, Long.toString(files));
        changed.put(Parameters.TOTAL_SIZE, Long.toString(bytes));
        changed.put(Parameters.LAST_DDL_TIME, Long.toString(Instant.now().getEpochSecond()));
        if (rows != UNKNOWN) {
            changed.put(Parameters.NUM_ROWS, Long.toString(rows));
        }
        return changed;
    }
}
