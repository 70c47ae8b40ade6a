package dev.skep.tables.fs;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Files that never change, because every write succeeds and does nothing. Statements are rehearsed on them.
public final class FrozenFiles implements FileSystem {
    public static final FrozenFiles EMPTY = new FrozenFiles(null);

    private final @Nullable FileSystem real;

    /// @param real what reading shows; null for nothing at all
    public FrozenFiles(@Nullable FileSystem real) {
        this.real = real;
    }

    @Override
    public FileSystem configuredBy(Supplier<Settings> settings) {
        return real == null ? this : new FrozenFiles(real.configuredBy(settings));
    }

    @Override
    public @Nullable FileStatus status(Location location) {
        return real == null ? null : real.status(location);
    }

    @Override
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        return real == null ? List.of() : real.list(folder, names);
    }

    @Override
    public @Nullable OpenFile open(Location location, FileStatus expected) {
        return real == null ? null : real.open(location, expected);
    }

    @Override
    public Location canonical(Location location) {
        return real == null ? location : real.canonical(location);
    }

    @Override
    public boolean isLink(Location location) {
        return real != null && real.isLink(location);
    }

    @Override
    public Access access(Location location) {
        if (real == null) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, location + " does not exist");
        }
        return real.access(location);
    }

    @Override
    public boolean sameVolume(Location first, Location second) {
        return first.sharesStoreWith(second) || !(first.isRemote() || second.isRemote());
    }

    @Override
    public Location workFolder(Location location) {
        return location.resolve("/.skep");
    }

    @Override
    public OutputStream create(Location file) {
        return OutputStream.nullOutputStream();
    }

    @Override
    public void copy(FileStatus file, Location to) {}

    @Override
    public void replace(Location file, Contents contents) {}

    @Override
    public void makeFolders(Location folder) {}

    @Override
    public void rename(Location from, Location to) {}

    @Override
    public void delete(Location location) {}

    @Override
    public void deleteIfEmpty(Location folder) {}

    @Override
    public void sync(Collection<Location> locations) {}

    @Override
    public void setMode(Location location, int mode) {}

    @Override
    public void setModified(Location location, long millis) {}
}
