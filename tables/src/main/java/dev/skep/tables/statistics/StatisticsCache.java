package dev.skep.tables.statistics;

import dev.skep.core.StatementContext;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.scan.ScanFile;
import dev.skep.tables.scan.Scanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Remembers statistics for the sets of files that were planned for most lately. Thread-safe.
public final class StatisticsCache {
    private static final int MOST_FILE_SETS = 128;
    private static final int MOST_FILES = 500_000;

    private final SequencedMap<Key, Findings> recent = new LinkedHashMap<>();

    private long fileCount;

    public TableStatistics of(Scanner scanner, FileSet fileSet, StatementContext context) {
        List<ScanFile> files = scanner.browse(fileSet, context);
        for (ScanFile file : files) {
            if (!ColumnCache.hasSettled(file.status(), fileSet.listedAt())) {
                return new TableStatistics(fileSet, files, new Findings());
            }
        }
        return new TableStatistics(fileSet, files, findings(new Key(fileSet, files)));
    }

    private synchronized Findings findings(Key key) {
        Findings found = recent.remove(key);
        if (found == null) {
            found = new Findings();
            fileCount += key.fileCount();
        }
        recent.put(key, found);
        while (recent.size() > MOST_FILE_SETS || (recent.size() > 1 && fileCount > MOST_FILES)) {
            fileCount -=
                    Objects.requireNonNull(recent.pollFirstEntry()).getKey().fileCount();
        }
        return found;
    }

    /// All that a scan's values depend on.
    private static final class Key {
        private final List<Object> parts = new ArrayList<>();
        private final long[] versions;

        Key(FileSet fileSet, List<ScanFile> files) {
            parts.add(fileSet.table().allColumns());
            for (FileSet.Folder folder : fileSet.folders()) {
                parts.add(folder.partitionValues());
                parts.add(folder.storage().columns().size());
                parts.add(folder.storage().location());
            }
            versions = new long[3 * files.size()];
            for (int i = 0; i < files.size(); i++) {
                FileStatus file = files.get(i).status();
                versions[3 * i] = file.id();
                versions[3 * i + 1] = file.changed();
                versions[3 * i + 2] = file.length();
                parts.add(files.get(i).decoding());
            }
        }

        int fileCount() {
            return versions.length / 3;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(versions, key.versions) && parts.equals(key.parts);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(versions);
        }
    }
}
