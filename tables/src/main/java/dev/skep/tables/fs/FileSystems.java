package dev.skep.tables.fs;

import dev.skep.core.Lists;
import dev.skep.core.Plugins;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// All file systems as one: each call goes to that of its location. The plugin for remote ones loads on first use.
public final class FileSystems implements FileSystem, AutoCloseable {
    private final LocalFileSystem local;
    private final Supplier<Settings> settings;
    private final Plugin plugin;
    private final HarFileSystem archives = new HarFileSystem(this);
    private final @Nullable FileGuard guard;

    /// @param home `SKEP_HOME`
    /// @param siteFiles Hadoop's configuration files
    public static FileSystems open(Path home, List<Path> siteFiles, Settings settings) {
        return new FileSystems(LocalFileSystem.open(home), () -> settings, new Plugin(siteFiles), null);
    }

    /// As [#open], for a machine that only runs tasks and may have no such home: nothing is made in it.
    public static FileSystems attach(Path home, List<Path> siteFiles) {
        return new FileSystems(new LocalFileSystem(home), () -> Settings.DEFAULTS, new Plugin(siteFiles), null);
    }

    private FileSystems(LocalFileSystem local, Supplier<Settings> settings, Plugin plugin, @Nullable FileGuard guard) {
        this.guard = guard;
        this.local = local;
        this.settings = settings;
        this.plugin = plugin;
    }

    @Override
    public FileSystem configuredBy(Supplier<Settings> other) {
        return new FileSystems(local, other, plugin, guard);
    }

    @Override
    public FileSystem guardedBy(FileGuard chosen) {
        return new FileSystems(local, settings, plugin, chosen);
    }

    @Override
    public Optional<Path> onDisk(Location location) {
        return HarLocation.isInArchive(location) ? Optional.empty() : local.onDisk(location);
    }

    @Override
    public List<String> hosts(FileStatus file, long position) {
        return of(file.location()).hosts(file, position);
    }

    private static boolean isLocal(Location location) {
        return !location.isRemote() && !HarLocation.isInArchive(location);
    }

    @Override
    public boolean showsDisk() {
        return guard == null || guard.showsDisk();
    }

    private FileSystem of(Location location) {
        if (HarLocation.isInArchive(location)) {
            return archives;
        }
        if (guard != null && !location.isRemote() && guard.watches(location)) {
            guard.check(location);
        }
        return location.isRemote() ? plugin.stores(location).fileSystem(location, settings.get()) : local;
    }

    @Override
    public @Nullable FileStatus status(Location location) {
        return of(location).status(location);
    }

    @Override
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        List<FileStatus> entries = of(folder).list(folder, names);
        if (guard != null && isLocal(folder) && guard.watches(folder)) {
            for (FileStatus entry : entries) {
                if (local.isLink(entry.location())) {
                    guard.check(entry.location());
                }
            }
        }
        return entries;
    }

    @Override
    public @Nullable OpenFile open(Location location, FileStatus expected) {
        return of(location).open(location, expected);
    }

    @Override
    public void copy(FileStatus file, OutputStream out) throws IOException {
        of(file.location()).copy(file, out);
    }

    @Override
    public OutputStream create(Location file) {
        return of(file).create(file);
    }

    @Override
    public void replace(Location file, Contents contents) {
        of(file).replace(file, contents);
    }

    @Override
    public void makeFolders(Location folder) {
        of(folder).makeFolders(folder);
    }

    @Override
    public void rename(Location from, Location to) {
        if (HarLocation.isInArchive(to)) {
            throw HarLocation.unchangeable(to);
        }
        if ((from.isRemote() || to.isRemote()) && !sameVolume(from, to)) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM, "Cannot move " + from + " to " + to + ", which is on another file system");
        }
        of(from).rename(from, to);
    }

    @Override
    public void delete(Location location) {
        of(location).delete(location);
    }

    @Override
    public void deleteIfEmpty(Location folder) {
        of(folder).deleteIfEmpty(folder);
    }

    @Override
    public boolean moveToOwnTrash(Location location) {
        return of(location).moveToOwnTrash(location);
    }

    /// A remote file is durable once it is closed.
    @Override
    public void sync(Collection<Location> locations) {
        local.sync(Lists.filter(locations, FileSystems::isLocal));
    }

    @Override
    public boolean sameVolume(Location first, Location second) {
        return isLocal(first) && isLocal(second) ? local.sameVolume(first, second) : first.sharesStoreWith(second);
    }

    @Override
    public Location canonical(Location location) {
        return isLocal(location) ? local.canonical(location) : location.usualSpelling();
    }

    @Override
    public Location workFolder(Location location) {
        return of(location).workFolder(location);
    }

    @Override
    public boolean isLink(Location location) {
        return isLocal(location) && local.isLink(location);
    }

    @Override
    public Access access(Location location) {
        return of(location).access(location);
    }

    @Override
    public boolean allows(Location location, boolean write) {
        return of(location).allows(location, write);
    }

    @Override
    public void setMode(Location location, int mode) {
        of(location).setMode(location, mode);
    }

    @Override
    public void setModified(Location location, long millis) {
        of(location).setModified(location, millis);
    }

    /// Also closes those made by [#configuredBy].
    @Override
    public void close() {
        plugin.close();
    }

    private static final class Plugin {
        private final List<Path> siteFiles;
        private @Nullable RemoteStores stores;

        Plugin(List<Path> siteFiles) {
            this.siteFiles = siteFiles;
        }

        synchronized RemoteStores stores(Location wanted) {
            if (stores == null) {
                stores = Plugins.load("hadoop", RemoteStores.Provider.class, "The file system of " + wanted)
                        .open(siteFiles);
            }
            return stores;
        }

        synchronized void close() {
            if (stores != null) {
                stores.close();
            }
        }
    }
}
