package dev.skep.tables.fs;

import dev.skep.core.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Files and folders, by location. Thread-safe; every failure is a `SkepException`.
public interface FileSystem extends FileTree {
    /// The bytes of a file to be written.
    interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /// Starts a file under a name that is free, in a folder that exists. It is durable only after [#sync].
    OutputStream create(Location file);

    /// Where `location` is on the machine's disk; empty if it is elsewhere.
    default Optional<Path> onDisk(Location location) {
        return Optional.empty();
    }

    /// The machines that hold the byte at `position` of `file`, where that is known.
    default List<String> hosts(FileStatus file, long position) {
        return List.of();
    }

    /// Writes a file that appears, or takes the place of an older one, only once it is complete.
    void replace(Location file, Contents contents);

    /// Makes a folder and those above it, unless they exist.
    void makeFolders(Location folder);

    /// Moves a file or folder within one volume, to a name that is free. That is atomic, except on an object store.
    void rename(Location from, Location to);

    /// Deletes a file, or a folder with all that is in it, if it exists. Links are not followed.
    void delete(Location location);

    /// Deletes a folder only if it holds nothing.
    void deleteIfEmpty(Location folder);

    /// Makes the bytes of these files, and the entries of these folders, durable.
    void sync(Collection<Location> locations);

    /// Whether [#rename] works from the first folder to the second. Neither need exist yet.
    boolean sameVolume(Location first, Location second);

    /// The one spelling that all names of this place share. It need not exist.
    Location canonical(Location location);

    /// The folder under which Skep keeps trash and staged files for `location`, if the two are on one volume.
    Location workFolder(Location location);

    /// Whether `location` is a symbolic link, to something or to nothing.
    boolean isLink(Location location);

    Access access(Location location);

    /// Whether this process may read, or else write, what is at `location`.
    default boolean allows(Location location, boolean write) {
        return onDisk(location)
                .map(write ? Files::isWritable : Files::isReadable)
                .orElse(!write);
    }

    void setMode(Location location, int mode);

    /// @param millis since 1970
    void setModified(Location location, long millis);

    /// The same files, reached with the addresses and credentials that `settings` has at the time of each call.
    default FileSystem configuredBy(Supplier<Settings> settings) {
        return this;
    }

    /// The same files, through only those links that `guard` allows.
    default FileSystem guardedBy(FileGuard guard) {
        return this;
    }

    /// Whether messages may tell what is on the machine's disk.
    default boolean showsDisk() {
        return true;
    }

    /// Moves something to the trash that a cluster keeps for `hadoop fs -rm`. False if it keeps none.
    default boolean moveToOwnTrash(Location location) {
        return false;
    }

    default void copy(FileStatus file, OutputStream out) throws IOException {
        try (OpenFile in = open(file)) {
            in.copyTo(out);
        }
    }

    default void copy(FileStatus file, Location to) {
        try (OutputStream out = create(to)) {
            copy(file, out);
        } catch (IOException e) {
            throw FileErrors.of("write", to, e);
        }
    }

    /// `location` if it exists, or else the deepest folder above it that does.
    default Location nearestExisting(Location location) {
        Location found = location;
        while (!found.isRoot() && !exists(found)) {
            found = found.parent();
        }
        return found;
    }
}
