package dev.skep.tables.scan;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.OpenFile;

/// Opens the files that a scan has listed.
@FunctionalInterface
public interface FileFinder {
    /// @param listedAt milliseconds since 1970
    OpenFile follow(FileStatus file, long listedAt);
}
