package dev.skep.tables.fs;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What it takes to find and read files. Thread-safe; every failure is a `SkepException`.
public interface FileTree {
    /// Null if there is nothing at `location`.
    @Nullable
    FileStatus status(Location location);

    /// The entries of `folder` whose names pass the test, sorted by name. None if the folder is missing.
    List<FileStatus> list(Location folder, Predicate<String> names);

    /// Opens the file at `location`, or returns null if that is not the file that was listed as `expected`.
    @Nullable
    OpenFile open(Location location, FileStatus expected);

    default boolean exists(Location location) {
        return status(location) != null;
    }

    default List<FileStatus> list(Location folder) {
        return list(folder, _ -> true);
    }

    default OpenFile open(FileStatus file) {
        OpenFile opened = open(file.location(), file);
        if (opened == null) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, file.location() + " was removed or replaced just now");
        }
        return opened;
    }
}
