package dev.skep.tables.fs;

import java.io.Serializable;

/// A file or folder as it was when it was listed.
///
/// @param modified milliseconds since 1970
/// @param id the same for as long as the file exists, wherever it is moved, and different for a new one of its name.
///     On an object store it stands for the ETag, which a move may change
/// @param changed nanoseconds since 1970 of the last change of any kind; unlike `modified`, programs cannot set it
public record FileStatus(Location location, boolean folder, long length, long modified, long id, long changed)
        implements Serializable {
    public String name() {
        return location.name();
    }

    /// The same file under another name.
    public FileStatus at(Location other) {
        return new FileStatus(other, folder, length, modified, id, changed);
    }

    /// Whether `other` shows the same file with the same contents.
    public boolean isSameVersion(FileStatus other) {
        return id == other.id && changed == other.changed && length == other.length;
    }
}
